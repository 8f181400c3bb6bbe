"""What is wrong with a setting, an option or a file, and the fix."""

from first_agent.core.language import Text

MISSING = Text(
    "Set {names} (and LLM_API_KEY, unless the server is local). {hint}\nTo try it with no model at all: python scripts/run_local_demo.py, or first-agent demo",
    "请设置 {names}（不是本地服务的话，还需要 LLM_API_KEY）。{hint}\n不用模型也可以先试试：python scripts/run_local_demo.py，或者 first-agent demo",
)
FILE_READ = Text("Settings were read from {path}.", "已读取的设置文件是 {path}。")
NO_FILE = Text(
    "No .env was found: copy .env.example to .env and fill it in.",
    "没有找到 .env：请把 .env.example 复制为 .env 并填写。",
)
DOT_TXT = Text(
    "There is a .env.txt here: rename it to .env.", "这里有一个 .env.txt：请把它改名为 .env。"
)
BAD_LINE = Text(
    "{path}, line {line}: cannot read {name}. Write {name}=value, with a plain = and with any quotes closed.",
    "{path} 第 {line} 行：无法读取 {name}。请写成 {name}=值，使用半角等号，引号要成对。",
)
BAD_URL = Text(
    "{name} must be a plain address that starts with http:// or https://.",
    "{name} 必须是以 http:// 或 https:// 开头的地址，且不含其他字符。",
)
BAD_NUMBER = Text(
    "{name} must be a number from {least} to {most}, not '{value}'.",
    "{name} 必须是 {least} 到 {most} 之间的数字，不能是“{value}”。",
)
BAD_EXTRA_BODY = Text(
    'LLM_EXTRA_BODY must be a JSON object such as {{"reasoning_effort": "low"}}, without model, messages, stream or tools.',
    'LLM_EXTRA_BODY 必须是 JSON 对象，例如 {{"reasoning_effort": "low"}}，且不能含有 model、messages、stream 或 tools。',
)
ESCAPED_PATH = Text(
    "FIRST_AGENT_HOME holds a control character. In .env, write a Windows path without double quotes.",
    "FIRST_AGENT_HOME 里有控制字符。在 .env 里写 Windows 路径时不要加双引号。",
)

CANNOT_READ = Text("Cannot read {path}: {why}.", "无法读取 {path}：{why}。")
CANNOT_WRITE = Text("Cannot write {path}: {why}.", "无法写入 {path}：{why}。")
NOT_UTF8 = Text(
    "{path} is not UTF-8 text. Save it as UTF-8.", "{path} 不是 UTF-8 文本。请把它另存为 UTF-8。"
)
FILE_TOO_BIG = Text(
    "{path} is larger than the limit of {limit} bytes.", "{path} 超过了 {limit} 字节的上限。"
)

UNKNOWN_TOOLSET = Text(
    "--tools does not know '{name}'. Choose from travel, computer, notes, profile and none, or give a .py file.",
    "--tools 不认识“{name}”。可选 travel、computer、notes、profile、none，或者一个 .py 文件。",
)
NOTES_FOLDER = Text(
    "The notes tool needs --notes with a folder that exists.",
    "notes 工具需要用 --notes 指定一个存在的文件夹。",
)
TOOL_FILE_FAILED = Text(
    "Could not load {path}, line {line}: {error}", "无法加载 {path}，第 {line} 行：{error}"
)
TOOL_FILE_EMPTY = Text(
    "{path} defines no public function to use as a tool.", "{path} 里没有可以当作工具的公开函数。"
)
DEMO_IS_TEXT = Text(
    "The simulated model speaks only the text protocol. --protocol native needs a real model.",
    "模拟模型只支持文本协议。--protocol native 需要真实模型。",
)

BAD_TASK = Text(
    '{path}, line {line}: {why}. Each line is one task, such as {{"question": "Is it cold in Paris?", "cities": ["Paris"], "wants": ["now"]}}',
    '{path} 第 {line} 行：{why}。每行是一个任务，例如 {{"question": "巴黎冷吗？", "cities": ["巴黎"], "wants": ["now"]}}',
)
NEEDS_CITIES = Text("these wants need cities", "这些 wants 需要 cities")
NO_TASKS = Text("{path} holds no task to run.", "{path} 里没有可以运行的任务。")
BAD_VARIANT = Text(
    "--vs cannot use '{change}'. Write system=FILE, protocol=native|text, examples=on|off, review=on|off, demo=on|off, max-steps=N, or a setting such as LLM_MODEL_ID=name.",
    "--vs 无法使用“{change}”。请写 system=文件、protocol=native|text、examples=on|off、review=on|off、demo=on|off、max-steps=N，或者 LLM_MODEL_ID=名称 这样的设置。",
)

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
