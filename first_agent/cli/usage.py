"""The text of --help."""

from first_agent.support.language import Text

PROGRAM = Text(
    "A ReAct agent whose loop reads in five minutes. Start with: first-agent demo",
    "一个五分钟就能读懂的 ReAct 智能体。从这里开始：first-agent demo",
)
DEMO = Text(
    "answer a question offline, with a simulated model and tools",
    "用模拟的模型和工具离线回答一个问题",
)
RUN = Text("answer a question with the model named in .env", "用 .env 里设置的模型回答一个问题")
CHAT = Text("hold a conversation", "进行多轮对话")
DOCTOR = Text("check the settings and try each service", "检查设置，并逐个试用各项服务")
EVAL = Text("score the agent on tasks in a simulated world", "在模拟世界里给智能体打分")
SESSIONS = Text("list or delete saved conversations", "列出或删除保存的对话")
SHOW = Text(
    "print a saved conversation, or write it as a web page", "显示保存的对话，或者把它写成网页"
)
REPLAY = Text(
    "rerun a saved conversation offline, or fork it at an Observation",
    "离线重放保存的对话，或者改掉某个 Observation，在副本里继续",
)

QUESTION = Text(
    "what to ask; there is a sample question if you give none", "要问的问题；省略时使用示例问题"
)
ID = Text("a conversation's id, 'last', or a .jsonl file", "对话的 id、last，或者一个 .jsonl 文件")
LANG = Text(
    "language; by default that of the question. In eval it picks the tasks",
    "语言，默认跟随问题；在 eval 里用来筛选任务",
)
JSON = Text("print one JSON object", "输出一个 JSON 对象")
USE_DEMO = Text("use the simulated model, weather and web", "使用模拟的模型、天气和网页")
SHOW_PROMPT = Text("print exactly what each model call sent", "显示每次调用模型时发送的全部内容")
MAX_STEPS = Text("the most steps for one request (default 20)", "一个请求最多执行多少步（默认 20）")
SYSTEM = Text("a text file with your own persona", "写有自定义角色设定的文本文件")
PROTOCOL = Text(
    "text (default), or native function calling", "text 文本协议（默认），或 native 原生函数调用"
)
NO_STREAM = Text("ask for each reply in one piece", "不使用流式输出")
EXAMPLES = Text(
    "worked examples: short (default), long for models under 2B, or none",
    "示例：short 一个短示例（默认），long 适合 2B 以下的模型，none 不发送",
)
NO_REVIEW = Text("do not check the answer against the Observations", "不对照 Observation 检查回答")
TOOLS = Text(
    "comma-separated: travel (default), web, files, tables, calculator, computer, notes, profile, none, or a .py file",
    "用逗号分隔：travel（默认）、web、files、tables、calculator、computer、notes、profile、none，或者一个 .py 文件",
)
NOTES = Text("the folder that search_notes searches", "search_notes 要搜索的文件夹")
YES = Text("approve every tool call without asking", "不询问，批准所有工具调用")
NO_SAVE = Text("write no log", "不保存日志")
RESUME = Text("carry a saved conversation on", "继续一段保存的对话")
DELETE = Text("delete these conversations", "删除这些对话")
HTML = Text("write one self-contained web page", "写成一个独立的网页")
STEP = Text("fork: the step whose Observation is replaced", "副本：要替换哪一步的 Observation")
CALL = Text(
    "fork: which Observation, if the step has several",
    "副本：这一步有多个 Observation 时，替换第几个",
)
OBSERVATION = Text("fork: the new Observation", "副本：新的 Observation")
SUITE = Text("your own tasks, as JSON Lines", "自己的任务文件（JSON Lines）")
JOBS = Text(
    "tasks to run at the same time (default 1, at most 32)", "同时运行的任务数（默认 1，最多 32）"
)
SEED = Text("any text; changes the weather and the sights", "任意文本，用来改变天气和景点")
VERSUS = Text(
    "compare with one thing changed, such as system=FILE or LLM_MODEL_ID=name; repeatable",
    "与改动后的配置对比，例如 system=文件 或 LLM_MODEL_ID=名称；可以重复使用",
)
POSITIVE = Text("must be a whole number, 1 or more", "必须是不小于 1 的整数")
MCP = Text(
    "add the tools of the servers in this mcpServers file",
    "加入这个 mcpServers 文件里各个服务的工具",
)
OTHER = Text(
    "a second conversation, to set beside the first with --html",
    "第二段对话，配合 --html 与第一段并排显示",
)
MIN_PASS = Text(
    "exit with 1 if a smaller share of the tasks passes, such as 0.9",
    "通过率低于这个比例时以 1 退出，例如 0.9",
)
SHARE = Text("must be a share from 0 to 1, such as 0.9", "必须是 0 到 1 之间的比例，例如 0.9")
INIT = Text("start a project of your own", "新建一个自己的项目")
FOLDER = Text("where to write it; nothing is overwritten", "写到哪个文件夹；不会覆盖已有的文件")
MARKDOWN = Text("print the result as a Markdown table", "把结果打印成 Markdown 表格")
TEMPLATE = Text(
    "shop (default) is one agent with tools, research is a team that writes a report, and analyst queries tables",
    "shop（默认）是带工具的单个智能体，research 是写报告的团队，analyst 用来分析数据表",
)
EXERCISES = Text("add the exercises and their checker", "同时写入全部练习和检查程序")
WEB = Text("chat in the browser, and watch the loop run", "在浏览器里对话，观察循环的每一步")
PORT = Text("the port on 127.0.0.1; by default any free one", "127.0.0.1 上的端口，默认自动选择")
AGENT = Text(
    "use your own agent: a .py file whose make_agent(llm), or NAME, returns one",
    "使用你自己的智能体：一个 .py 文件，其中的 make_agent(llm)（或 NAME）返回 Agent",
)
