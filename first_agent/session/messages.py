"""What is said about saved conversations, on a page or a screen."""

from first_agent.support.language import Text

SIMULATED = Text("simulated", "模拟")
STEP = Text("Step {number}", "第 {number} 步")
REPAIRED = Text("Repaired: {what}", "已修复：{what}")
PROMPT_SENT = Text(
    "Prompt sent, {characters:,} characters", "发送的提示词，共 {characters:,} 个字符"
)
REPLY = Text("Reply", "回复")
ANSWER = Text("Answer", "回答")
STOPPED = Text("Stopped", "已停止")
OUT_OF_STEPS = Text(
    "The step limit was reached before an answer. To raise it, set MAX_STEPS or --max-steps (in a program, max_steps).",
    "达到步数上限，还没有得出回答。可以用 MAX_STEPS 或 --max-steps 调高上限（在程序里是 max_steps）。",
)
USED_NO_TOOL = Text("No tool was used for this answer.", "这个回答没有用到任何工具。")
UNSUPPORTED = Text("Not backed by the Observations: {part}", "Observation 里找不到依据：{part}")
UNSOURCED = Text("Given by neither you nor a tool: {names}", "不是你或工具给出的值：{names}")
SOURCE = Text("Source: {url}", "参考资料：{url}")
TOKENS_IN_OUT = Text(
    "{prompt_tokens:,} tokens in, {completion_tokens:,} out",
    "输入 {prompt_tokens:,} token，输出 {completion_tokens:,}",
)
INTERRUPTED = Text("Interrupted.", "已中断。")
RAW_REPLY = Text("Raw reply", "原始回复")
REASONING = Text("Reasoning", "思考过程")
AS_BEFORE = Text(
    "(the first {characters:,} characters are those of the step before)",
    "（前 {characters:,} 个字符与上一步相同）",
)
CHART = Text(
    "Prompt size at each step, in characters. Green is new; grey was sent before.",
    "每一步提示词的字符数。绿色是新增的，灰色是重复发送的。",
)
SENT_BACK = Text("(sent back to the model)", "（退回给模型）")

CANNOT_WRITE = Text("Cannot write {path}: {why}.", "无法写入 {path}：{why}。")
NO_SESSIONS = Text("No conversation is saved in {path} yet.", "{path} 里还没有保存的对话。")
NO_SUCH_SESSION = Text(
    "'{name}' does not name exactly one conversation. List them with: first-agent sessions",
    "“{name}”没有唯一对应的对话。可以用 first-agent sessions 查看列表。",
)
SESSION_IN_USE = Text(
    "Conversation {name} is open in another process. Close it there first.",
    "对话 {name} 正被另一个进程使用。请先在那里退出。",
)
LOG_TOO_NEW = Text(
    "{path} was written by a newer first-agent (log version {version}). Upgrade to open it.",
    "{path} 由更新版本的 first-agent 写入（日志版本 {version}）。请升级后再打开。",
)
LOG_DAMAGED = Text(
    "{path}, line {line}, is not a first-agent log record. Remove that line to open the rest.",
    "{path} 第 {line} 行不是 first-agent 的日志记录。删掉这一行即可打开其余部分。",
)
NOT_A_LOG = Text("{path} is not a first-agent log.", "{path} 不是 first-agent 的日志。")
NOT_SAVED = Text(
    "This conversation is not being saved ({why}). Check FIRST_AGENT_HOME and the disk.",
    "这次对话无法保存（{why}）。请检查 FIRST_AGENT_HOME 和磁盘。",
)
NO_SUCH_STEP = Text(
    "Step {step} has no Observation to replace. Those that have one: {steps}",
    "第 {step} 步没有可替换的 Observation。可选的步骤：{steps}",
)
NO_SUCH_CALL = Text(
    "Step {step} has {count} Observations: choose one with --call 1 to {count}.",
    "第 {step} 步有 {count} 个 Observation：请用 --call 选择 1 到 {count} 中的一个。",
)
NOTHING_TO_REPLAY = Text("The log holds no request.", "日志里没有任何请求。")
LOG_ENDS = Text("The log has no further reply.", "日志里没有更多的回复。")
FIRST_DIFFERENCE = Text("First difference", "第一处不同")
NO_DIFFERENCE = Text(
    "The requests, calls, results and answers are the same.", "两边的请求、调用、结果和回答都相同。"
)
YES_NOT_SAVED = Text(
    "This was not run, because its approval could not be saved ({why}). Tell the user.",
    "没有执行，因为批准无法保存（{why}）。请如实告诉用户。",
)
WAITING = Text("Waiting for approval: {action}", "等待批准：{action}")
NOT_APPROVED = Text("Refused, and not run: {action}", "已拒绝，没有执行：{action}")
MAY_HAVE_RUN = Text(
    "This had started, so it may have run: {action}", "这个操作已经开始，可能已经执行：{action}"
)
EDITED = Text(
    "A person edited this Observation. No tool gave it.",
    "这条 Observation 是手动修改的，不是工具返回的。",
)
TYPED = Text(
    "A person typed this reply in the model's place.", "这条回复是手动输入的，不是模型写的。"
)
SIMULATED_TURN = Text(
    "Simulated: the model, and any weather, sights or pages.",
    "模拟：模型、天气、景点和网页都不是真实的。",
)
WAS_SIMULATED = Text(
    "(The earlier steps were a simulated demo, so their weather and sights may be made up. Look up again any that you need.)",
    "（前面的步骤是模拟演示，其中的天气和景点可能是虚构的。需要用到时请重新查询。）",
)
WAITS_FOR_ANOTHER = Text(
    "In this conversation, {name} waits for a yes that belongs to another agent. To decide it, start the command with: {owner}",
    "这段对话里的 {name} 正在等待批准，但它属于另一个智能体。要处理它，请用这些参数启动命令：{owner}",
)
HELPER = Text("Helper {name}", "子智能体 {name}")
MODEL_WANTS = Text("The model wants to run {name}", "模型想执行 {name}")
HELPER_WANTS = Text("The helper {helper} wants to run {name}", "子智能体 {helper} 想执行 {name}")
ORIGINS = {
    "user": Text("from you", "来自你"),
    "persona": Text("from the persona", "来自角色设定"),
    "result": Text("from a result", "来自工具结果"),
    "default": Text("by default", "默认值"),
    "calculated": Text("calculated", "计算所得"),
    "model": Text("from the model alone", "仅由模型给出"),
}
FROM_STEP = Text("from step {number}", "来自第 {number} 步")
OF_HELPER = Text("{origin} of {name}", "{origin}（子智能体 {name}）")
SOME_PARTS = Text("{parts} from the model alone", "其中 {parts} 仅由模型给出")
ORIGIN_COUNT = Text("{count} {origin}", "{count} 个{origin}")
ORIGIN_COUNTS = Text("Figures and links: {counts}", "数字和链接：{counts}")
LIST_COMMA = Text(", ", "，")
REPEATED_BY = Text("A result repeats it: {quote}", "工具结果只是重复了它：{quote}")
FILE = Text("File", "文件")
NOT_RUN = Text("This was not run: {action}", "这个操作没有执行：{action}")
TASK = Text("Task", "任务")
NO_PASSAGE = Text("No passage found", "没有找到出处")
WITH_NO_PASSAGE = Text("with no passage found", "没有找到出处")
SAME_NUMBER = Text(
    "The same number stands here, perhaps by chance", "这些地方有相同的数字，但可能只是巧合"
)
FROM_AN_EDIT = Text("from step {number}, as a person edited it", "来自手动修改过的第 {number} 步")
FROM_EDITS = Text("from an edited result", "来自手动修改的结果")
FILE_NOT_KEPT = Text(
    "No copy of {name} could be kept with this conversation ({why}).",
    "无法在这段对话里保留 {name} 的副本（{why}）。",
)
FILE_IS_GONE = Text("{name} has been moved or deleted.", "{name} 已经被移走或删除了。")
SOURCED = Text("Figures with a source: {count} of {total}", "有出处的数字：{count}/{total}")
STRAY_LINKS = Text("Links that no result gave: {count}", "不是工具结果给出的链接：{count}")
STRAY = Text("no result gave this link", "工具结果里没有这个链接")
SHOW_ORIGINS = Text("Show origins", "显示出处")
SOURCES = Text("Sources", "参考资料")
OTHER_SOURCES = Text("Also found, and not cited ({count})", "找到但没有引用的资料（{count}）")
COPY_CODE = Text("Copy code", "复制代码")
