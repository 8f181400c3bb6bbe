"""The words of the page."""

from first_agent.support.language import Text

NEW = Text("New conversation", "新对话")
CONVERSATIONS = Text("Conversations", "对话列表")
NO_OWNER = Text("From programs and earlier releases", "来自程序或旧版本")
MODEL = Text("Model: {name}", "模型：{name}")
TOOLS = Text("Tools", "工具")
ASKS_FIRST = Text("asks first", "需要批准")
OLDER = Text("Show the {count} turns before these", "显示更早的 {count} 轮")
WELCOME = Text(
    "Ask something, and watch each step. To begin with:",
    "提一个问题，看看每一步发生了什么。可以从这些开始：",
)
TRAVEL_QUESTIONS = (
    Text("What should I see in Nanjing today?", "南京今天适合去哪里玩？"),
    Text("How warm are Paris and Tokyo?", "巴黎和东京现在多少度？"),
    Text("Will it rain in Beijing tomorrow?", "北京明天会下雨吗？"),
)
ANY_QUESTIONS = (
    Text("What can you do?", "你能做什么？"),
    Text("Which tools do you have?", "你有哪些工具？"),
    Text("Suggest a question that needs one of your tools.", "给我出一个需要用到你的工具的问题。"),
)
MESSAGE = Text("Your message", "输入消息")
SEND = Text("Send", "发送")
STOP = Text("Stop", "停止")
MODEL_WRITES = Text("Waiting for the model, {seconds} s", "等待模型回复，{seconds} 秒")
TOOL_RUNS = Text("Running the tool, {seconds} s", "正在执行工具，{seconds} 秒")
BEFORE_THE_STOP = Text(
    "Written before the stop, and not used:\n{text}", "停止前写出的内容（没有采用）：\n{text}"
)
COPY = Text("Copy", "复制")
RETRY = Text("Retry", "重试")
BUG = Text("The code raised {error}.", "代码抛出了 {error}。")
AT_LINE = Text(" See {file}, line {line}.", "位置是 {file} 第 {line} 行。")
FAILED_PROMPT = Text("See the prompt that got no reply", "查看没有得到回复的提示词")
NONE_SENT = Text("No prompt was sent.", "没有发送提示词。")
TYPED = Text("typed by hand", "手动输入")
EDITED = Text("edited", "已修改")
FAILED = Text("failed", "失败")
REFUSED = Text("refused", "已拒绝")
MAY_HAVE_RUN = Text("may have run", "可能已执行")
GUESSED = Text("the model’s own value", "参数仅由模型给出")
WAITS = Text("waits for approval", "等待批准")
COPY_MARK = Text("copy", "副本")
THE_ORIGINAL = Text("This is a copy. Open the original", "这是一份副本，点击打开原对话")
NEWER = Text("Newer", "较新的对话")
MORE = Text("Older", "更早的对话")
DELETE = Text("Delete", "删除")
REALLY_DELETE = Text("Delete this conversation for good?", "确定永久删除这段对话吗？")
A_MESSAGE_REFUSES = Text(
    "Sending a message refuses the action that is waiting.",
    "现在发送消息，等待批准的操作会被拒绝。",
)
OPEN = Text("See the prompt, or step in", "查看提示词，或者介入这一步")
EDIT = Text("Edit the Observation", "修改这条 Observation")
YOUR_TURN = Text("Take the model’s turn", "替模型回复")
PARSE = Text("Parse it", "看解析结果")
RUN_ON = Text("Run on from here, in a copy", "复制对话，从这里继续")
REASON = Text("A reason to refuse (optional)", "拒绝的理由（可不填）")
APPROVE = Text("Approve", "批准")
REFUSE = Text("Refuse", "拒绝")

FORBIDDEN = Text(
    "Open the whole address that first-agent web printed. It changes at each start.",
    "请打开 first-agent web 显示的完整地址。每次启动，地址都会变。",
)
LOST = Text(
    "The server cannot be reached. Start first-agent web again, and open the address that it prints.",
    "连不上服务。请重新启动 first-agent web，并打开它显示的地址。",
)
BUSY = Text(
    "This conversation is running. Wait for it, or stop it.",
    "这段对话正在运行。请等它结束，或者先停止。",
)
DECIDED = Text("That action has been decided already.", "这个操作已经处理过了。")
NOTHING_FAILED = Text("There is nothing to try again.", "没有需要重试的请求。")
EMPTY = Text("Write something first.", "请先输入内容。")
TOO_LONG = Text(
    "A message may have {most:,} characters at most. Shorten it.",
    "一条消息最多 {most:,} 个字符。请缩短后再发送。",
)
NO_SUCH_CONVERSATION = Text(
    "There is no such conversation. Start a new one.", "没有这段对话。请开始新对话。"
)
RELOADED = Text(
    "Your files had changed, so they were loaded again.", "你的文件有改动，已经重新加载。"
)
LOOK_AGAIN = Text(
    "Your files or flags changed while this action was waiting, so it is shown afresh. Check it again.",
    "等待批准期间你的文件或参数有改动，所以重新显示这个操作。请再核对一遍。",
)
TRY_AGAIN = Text(
    "(The user asks you to try the failed call again.)", "（用户请你再试一次失败的调用。）"
)
CANNOT_SAVE = Text(
    "Nothing was done, because the conversation cannot be saved ({why}). Free some space on the disk, or check FIRST_AGENT_HOME.",
    "对话无法保存（{why}），所以什么也没有执行。请清理磁盘空间，或者检查 FIRST_AGENT_HOME。",
)
ATTACH = Text("Attach", "附件")
ATTACH_HINT = Text(
    "Attach a file of up to {megabytes} MB, or drop it on the page",
    "添加不超过 {megabytes} MB 的文件，也可以直接拖到页面上",
)
ATTACHED = Text("Attached file: {path}", "附件：{path}")
UPLOAD_TOO_BIG = Text(
    "A file may have {megabytes} MB at most. Split it, or keep only what is needed.",
    "文件最大 {megabytes} MB。请把它拆开，或者只留下需要的部分。",
)
NO_FILE_TOOLS = Text(
    "This agent has no file tools. Add --tools files.",
    "这个智能体没有文件工具。请加上 --tools files。",
)
DOWNLOAD = Text("Download {name}", "下载 {name}")
RUNNING = Text("running", "运行中")
A_HELPER_FAILED = Text("a helper failed", "有子智能体失败")
SEARCH = Text("Search conversations", "搜索对话")
NONE_FOUND = Text("No conversation has those words.", "没有包含这些字的对话。")
OPTIONS = Text("Options", "更多操作")
TITLE = Text("Title", "标题")
RENAME = Text("Rename", "重命名")
EDIT_MESSAGE = Text("Edit", "修改")
EDITED_MESSAGE = Text("The edited message", "修改后的消息")
SEND_IN_A_COPY = Text("Send, in a copy", "复制对话并发送")
REGENERATE = Text("Regenerate", "重新生成")
REMOVE = Text("Remove", "移除")
CHANGES = Text("What changes in the file", "文件会有这些改动")
OF_ANOTHER_PROJECT = Text(
    "That conversation belongs to another project. To open it, start the page with: {owner}",
    "这段对话属于另一个项目。要打开它，请用这些参数启动网页：{owner}",
)
OLD_CODE = Text(
    "One of your files has an error, so this ran on with the code that loaded last.",
    "你的文件里有错误，所以接下来用的是上一次成功加载的代码。",
)
TEAM = Text("Helpers: {names}", "子智能体：{names}")
