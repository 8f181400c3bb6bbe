"""What the commands print."""

from first_agent.support.language import Text

EMPTY_QUESTION = Text(
    "The question is empty. Give one, or leave it out to use the sample question.",
    "问题是空的。请写一个问题，或者省略它来使用示例问题。",
)
SIMULATED_NOTE = Text(
    "Simulated run: the model is a set of rules, and the weather and the web are made up.",
    "模拟运行：模型只是一组规则，天气和网页都是虚构的。",
)
QUESTION = Text("Question:", "问题:")
WAITING_FOR_MODEL = Text("waiting for the model", "正在等待模型")
RUNNING_TOOLS = Text("running tools", "正在执行工具")
NEW_LINES_MARKED = Text(" (+ marks what is new):", "（+ 表示新增的行）：")
LEARNT = Text("Learnt so far:", "已经查到:")
NO_COUNT = Text("tokens not counted", "未统计 token")
PARTLY_COUNTED = Text(" (counted for {steps} of them)", "（只统计到其中 {steps} 步）")
TOTALS = Text(
    "Steps: {steps} | {tokens} | {seconds:.1f} s", "共 {steps} 步 | {tokens} | {seconds:.1f} 秒"
)
SAVED = Text("Saved as {id}", "已保存为 {id}")
WANTS_TO_RUN = Text("{who_asks} with:", "{who_asks}，参数如下：")
ALLOW = Text(
    "Allow? y = yes, a = always for {name}, Enter = no, or type a reason to refuse: ",
    "是否允许？y 允许，a 总是允许 {name}，回车拒绝，也可以输入拒绝的理由：",
)
NO_TERMINAL = Text(
    "{name} needs approval and there is no terminal to ask in, so it was refused. --yes allows it.",
    "{name} 需要批准，但现在没有可以询问的终端，所以已拒绝。加上 --yes 可以允许。",
)
CHAT_HINT = Text(
    "Type a message. /help lists the commands, and exit leaves.",
    "请输入消息。/help 查看命令，exit 退出。",
)
CHAT_HELP = Text(
    "/history  show prompt_history\n/tools    list the tools\n/tokens   tokens used so far\n/clear    start a new conversation\n/help     this list\nexit, quit or Ctrl-D leaves. Ctrl-C cancels the current turn.",
    "/history  查看 prompt_history\n/tools    列出工具\n/tokens   已用的 token\n/clear    开始新的对话\n/help     显示本列表\nexit、quit 或 Ctrl-D 退出。Ctrl-C 取消当前这一轮。",
)
CHAT_TOKENS = Text(
    "So far: {tokens}. prompt_history holds {characters:,} characters.",
    "到目前为止：{tokens}。prompt_history 共 {characters:,} 个字符。",
)
NOTHING = Text("(empty)", "（空）")
CLEARED = Text("A new conversation begins.", "开始新的对话。")
RESUMED = Text(
    "Carrying on {id}, with {entries} history entries.", "继续对话 {id}，已有 {entries} 条历史。"
)
TURN_CANCELLED = Text("This turn was cancelled.", "这一轮已取消。")
SAVED_CHAT = Text(
    "Saved. To carry on: first-agent chat --resume {id}",
    "已保存。继续对话：first-agent chat --resume {id}",
)
KEPT_IN = Text("They are kept in {path}", "它们保存在 {path}")
DELETED = Text("Deleted {id}", "已删除 {id}")
WROTE = Text("Wrote {path}", "已写入 {path}")
NOT_OVER_A_LOG = Text(
    "--html would overwrite a log. Give a name that ends in .html.",
    "--html 会覆盖日志。请使用以 .html 结尾的文件名。",
)
RECORDINGS = Text(
    "These recordings of a real model come with first-agent, and open by name: {names}",
    "first-agent 自带了几份真实模型的运行记录，可以按名字打开：{names}",
)
RECORDED_FROM = Text("The replies were recorded from: {models}", "这些回复记录自：{models}")
SAME = Text(
    "Replayed with no model and no tools: every step reads the same today.",
    "已在不调用模型和工具的情况下重放：每一步的解析结果都与记录一致。",
)
DIFFERS = Text(
    "Step {step} differs.\n  recorded: {recorded}\n  today:    {replayed}",
    "第 {step} 步不一致。\n  记录：{recorded}\n  现在：{replayed}",
)
FORK_NEEDS = Text(
    "To fork, give both --step N and --observation TEXT.",
    "在副本里继续，需要同时给出 --step N 和 --observation 文本。",
)
SIMULATED_WORLD = Text(
    "The model is real; the weather, the sights and the web are simulated.",
    "模型是真实的；天气、景点和网页是模拟的。",
)
FAILED = Text("Failed{side}:", "未通过{side}:")
PASSED = Text("Passed", "通过")
MEANS = {
    "steps": Text("Steps per task", "平均步数"),
    "repairs": Text("Repairs per task", "平均修复次数"),
    "sent_back": Text("Replies sent back per task", "平均退回次数"),
    "tokens": Text("Tokens per task", "平均 token"),
    "seconds": Text("Seconds per task", "平均秒数"),
}
COMPARED = Text(
    "B gained {gained} tasks and lost {lost} (sign test, p = {p:.3f}). ",
    "B 多通过 {gained} 题，少通过 {lost} 题（符号检验，p = {p:.3f}）。",
)
WITHIN_NOISE = Text("The difference is within noise.", "差异在噪声范围内。")
B_IS_BETTER = Text("B is better.", "B 更好。")
B_IS_WORSE = Text("B is worse.", "B 更差。")
CHECK_OK = Text("ok  ", "正常")
CHECK_FAILED = Text("FAIL", "失败")
CHECK_HOME = Text("Stored data", "数据目录")
CHECK_MODEL = Text("Model", "模型")
CHECK_SMALL_MODEL = Text("Small model", "小模型")
CHECK_WEATHER = Text("Weather", "天气")
CHECK_OPTIONAL = Text("note", "提示")
CHECK_PAGES = Text("Reading a page (--tools web)", "读取网页（--tools web）")
CHECK_DOCUMENTS = Text("PDF, Word and Excel (--tools files)", "PDF、Word 和 Excel（--tools files）")
CHECK_SEARCH = Text("Search", "搜索")
MASKED = Text("*** ({length} characters)", "***（{length} 个字符）")
FROM_ENVIRONMENT = Text(
    " (from the environment, which overrides .env)", "（来自环境变量，优先于 .env）"
)
SET_HOME = Text(
    "Set FIRST_AGENT_HOME to a folder that you can write to.",
    "请把 FIRST_AGENT_HOME 设为一个可写的文件夹。",
)
CHECK_NETWORK = Text(
    "If no key is at fault, check the network, any proxy, and {name}.",
    "如果不是密钥的问题，请检查网络、代理和 {name}。",
)
FIX_SETTINGS = Text(
    "Fix the settings marked above, then run this again.", "请修正上面标出的设置，然后再运行一次。"
)

UNKNOWN_TOOLSET = Text(
    "--tools does not know '{name}'. Choose from travel, web, files, tables, calculator, computer, notes, profile and none, or give a .py file.",
    "--tools 不认识“{name}”。可选 travel、web、files、tables、calculator、computer、notes、profile、none，或者一个 .py 文件。",
)
NOTES_FOLDER = Text(
    "The notes tool needs --notes with a folder that exists.",
    "notes 工具需要用 --notes 指定一个存在的文件夹。",
)
DEMO_IS_TEXT = Text(
    "The simulated model speaks only the text protocol. --protocol native needs a real model.",
    "模拟模型只支持文本协议。--protocol native 需要真实模型。",
)
BAD_VARIANT = Text(
    "--vs cannot use '{change}'. Write system=FILE, protocol=native|text, examples=short|long|none, review=on|off, demo=on|off, max-steps=N, or a setting such as LLM_MODEL_ID=name.",
    "--vs 无法使用“{change}”。请写 system=文件、protocol=native|text、examples=short|long|none、review=on|off、demo=on|off、max-steps=N，或者 LLM_MODEL_ID=名称 这样的设置。",
)

NEEDS_SUITE = Text(
    "The built-in tasks are for the travel tools. Give tasks of your own: eval FILE --tools …",
    "内置的任务只适用于旅行工具。请给出你自己的任务文件：eval 文件 --tools …",
)
NO_MODEL_WAS_MEASURED = Text(
    "No model was measured: a simulation gave these replies, so this shows only that the suite and the tools run. For a score, fill in .env, and leave out --demo.",
    "这不是任何模型的成绩：回复来自模拟程序，只能说明任务文件和工具可以运行。要得到成绩，请填好 .env，并去掉 --demo。",
)
MEASURED_ON = Text("Model: {model}. Measured on {date}.", "模型：{model}。测于 {date}。")
TASK, OUTCOME = Text("Task", "任务"), Text("Outcome", "结果")
DEMO_IGNORES = Text(
    "The simulated model ignores a persona and examples, so this comparison says nothing about them. Leave out --demo to use a real model.",
    "模拟模型不理会角色设定和示例，所以这次对比说明不了问题。请去掉 --demo，改用真实模型。",
)
NAMED_TWICE = Text(
    "Two different tools are called {names}. Rename yours, or leave one of them out of --tools or --mcp, as with --tools none.",
    "有两个不同的工具都叫 {names}。请给你的工具改个名字，或者从 --tools 或 --mcp 里去掉其中一个，例如使用 --tools none。",
)
TWO_NEED_HTML = Text(
    "Two conversations are compared on a page: add --html FILE.",
    "两段对话要在网页里对比：请加上 --html 文件名。",
)
BELOW_THE_MARK = Text(
    "{share:.1%} of the tasks passed, and --min-pass asks for {mark:.1%}.",
    "通过率是 {share:.1%}，低于 --min-pass 要求的 {mark:.1%}。",
)
CREATED = Text("Created {path}", "已创建 {path}")
KEPT = Text("Kept as it was: {path}", "已存在，未改动：{path}")
INIT_NEXT = Text(
    """Next, in {folder}, these run with no key:
  python agent.py
  first-agent chat --agent agent.py --demo
  first-agent web --agent agent.py --demo
  first-agent eval suite.jsonl --agent agent.py --demo
For a real model, fill in .env, and leave out --demo.
If a package is missing, run: pip install -r requirements.txt""",
    """接下来，在 {folder} 里，这些命令不需要密钥就能运行：
  python agent.py
  first-agent chat --agent agent.py --demo
  first-agent web --agent agent.py --demo
  first-agent eval suite.jsonl --agent agent.py --demo
要用真实模型，请填好 .env，并去掉 --demo。
如果提示缺少依赖，请运行 pip install -r requirements.txt""",
)
NO_MODEL_SO_SIMULATED = Text(
    "No model is set in .env, so this run is simulated.",
    ".env 里还没有设置模型，所以这次运行是模拟的。",
)
OTHER_COURSE = Text(
    "{path} is from another release, and was left as it is. For today's exercises, run init with a new folder, and copy your solved files into its exercises folder.",
    "{path} 来自另一个版本，没有改动。想用现在的练习，请对一个新文件夹运行 init，再把做好的文件复制到它的 exercises 文件夹里。",
)
INIT_EXERCISES = Text(
    "For the exercises:\n  python scripts/check_exercises.py",
    "开始做练习：\n  python scripts/check_exercises.py",
)
NO_STARTER = Text(
    "The starter files were not installed. Install first-agent again with pip, in a virtual environment.",
    "没有找到项目模板。请在虚拟环境里用 pip 重新安装 first-agent。",
)
WEB_MISSING = Text(
    'The page needs an extra. Install it with: pip install starlette uvicorn, or in a clone: pip install -e ".[web]"',
    '网页界面需要额外的依赖。请运行 pip install starlette uvicorn；在克隆的仓库里也可以运行 pip install -e ".[web]"',
)
PORT_TAKEN = Text(
    "Cannot listen on port {port}: {why}. Choose another with --port, or leave it out.",
    "无法监听端口 {port}：{why}。请用 --port 换一个，或者去掉这个参数。",
)
WEB_ADDRESS = Text(
    "Open this address. Whoever has it can run your tools. Ctrl-C ends the server.",
    "请打开下面的地址。拿到这个地址的人就能运行你的工具。按 Ctrl-C 结束。",
)
PIPE_NOT_UTF8 = Text(
    "The piped text is not UTF-8, so that line was not sent. Save it as UTF-8, or name its encoding in PYTHONIOENCODING, such as gbk.",
    "管道输入不是 UTF-8，这一行没有发送。请改用 UTF-8，或者在环境变量 PYTHONIOENCODING 里指明编码，例如 gbk。",
)
WAITING_FOR_TOOLS = Text(
    "{names} is still running. Waiting up to {seconds:.0f} s for it to finish; Ctrl-C leaves now.",
    "{names} 还在运行。最多再等 {seconds:.0f} 秒让它结束；按 Ctrl-C 立即退出。",
)
LEFT_RUNNING = Text(
    "{names} had not finished, and is ended now. Check any file that it was writing.",
    "{names} 仍未结束，现在被强制终止。请检查它正在写入的文件。",
)
WEB_DEMO = Text(
    "To see the page with a simulated model: first-agent web --demo",
    "想先用模拟模型看看网页：first-agent web --demo",
)
