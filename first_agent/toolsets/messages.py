"""What the ready-made tools and MCP say."""

from first_agent.support.language import Text

PROFILE = Text("What the user has asked you to remember:", "用户让你记住的事：")
OUTSIDE = Text(
    "{path} is outside the working directory. Use a path inside it.",
    "{path} 不在工作目录里。请使用工作目录内的路径。",
)
SECRET_FILE = Text(
    "{path} may hold keys, so it is never read or written.", "{path} 可能存有密钥，所以不会被读写。"
)
NOT_A_FILE = Text("{path} is not a file.", "{path} 不是文件。")
HIDDEN_FILE = Text(
    "{path} is hidden, so it is never read or written.", "{path} 是隐藏的，所以不会被读写。"
)
NO_FOLDER = Text("There is no folder {path}.", "找不到文件夹 {path}。")
NO_FILES = Text("(there are no files)", "（没有文件）")
MORE_FILES = Text(
    "(Only the first {count} files are listed. Give a folder to see inside it.)",
    "（只列出了前 {count} 个文件。指定 folder 可以查看某个文件夹。）",
)
ONLY_TEXT = Text(
    "Only plain text can be written, so {path} would not open. Use a name that ends in .md, .txt or .csv.",
    "只能写入纯文本，这样写出的 {path} 会打不开。请使用以 .md、.txt 或 .csv 结尾的文件名。",
)
BAD_QUERY = Text(
    "give a query of 1 to {most} characters.", "搜索词的长度应当是 1 到 {most} 个字符。"
)
NOTHING_FOUND = Text(
    "the search found nothing. Try other words.", "没有搜到结果。可以换几个词再试。"
)
NOT_AN_ADDRESS = Text(
    "{url} is not an address that starts with http:// or https://.",
    "{url} 不是以 http:// 或 https:// 开头的网址。",
)
ADDRESS_NOT_GIVEN = Text(
    "that address was not read, because neither the user nor an earlier result gave it. Search first, and copy an address exactly.",
    "没有读取这个网址，因为它不是用户或之前的结果给出的。请先搜索，再原样使用结果里的网址。",
)
WROTE = Text("Wrote {count} characters to {path}.", "已向 {path} 写入 {count} 个字符。")
EXIT_CODE = Text(
    "the command ended with exit code {code}.\n{output}", "命令以退出码 {code} 结束。\n{output}"
)
COMMAND_STOPPED = Text(
    "the command was stopped after {seconds:g} s (TOOL_TIMEOUT).\n{output}",
    "命令运行 {seconds:g} 秒后被终止（TOOL_TIMEOUT）。\n{output}",
)
NO_NOTES_FOUND = Text("No note matches. Try other words.", "没有匹配的笔记。可以换几个词再试。")
NOTE_SKIPPED = Text("Skipped a note: {why}", "跳过了一篇笔记：{why}")
TOO_MANY_NOTES = Text(
    "{path} holds more than {limit} notes. Point --notes at a smaller folder.",
    "{path} 里的笔记超过 {limit} 篇。请用 --notes 指定一个更小的文件夹。",
)
REMEMBERED = Text("Remembered: {fact}", "已记住：{fact}")
FORGOT = Text("Forgot: {fact}", "已忘记：{fact}")
NOT_ONE_MATCH = Text(
    "that does not match exactly one entry. The entries are: {entries}",
    "没有找到唯一匹配的一条。现有的条目：{entries}",
)
BAD_PREFERENCE = Text(
    "give one preference of 1 to {limit} characters.", "请给出一条 1 到 {limit} 个字符的偏好。"
)
PROFILE_FULL = Text(
    "{path} may hold {limit} characters at most. Remove something from it first.",
    "{path} 最多只能有 {limit} 个字符。请先删掉一些内容。",
)
PROFILE_TOO_NEW = Text(
    "{path} was written by a newer first-agent. Upgrade to read it.",
    "{path} 由更新版本的 first-agent 写入。请升级后再读取。",
)
PROFILE_HEADING = Text("# My preferences", "# 我的偏好")
TOOL_FILE_FAILED = Text(
    "Could not load {path}, line {line}: {error}", "无法加载 {path}，第 {line} 行：{error}"
)
TOOL_FILE_EMPTY = Text(
    "{path} defines no public function to use as a tool.", "{path} 里没有可以当作工具的公开函数。"
)
MCP_MISSING = Text(
    'MCP needs an extra package. Install it with: pip install "first-agent[mcp]", or in a clone: pip install -e ".[mcp]"',
    'MCP 需要额外的依赖。请运行 pip install "first-agent[mcp]"；在克隆的仓库里则运行 pip install -e ".[mcp]"',
)
BAD_MCP_FILE = Text(
    '{path} is not an MCP file: {why}. Write it as {{"mcpServers": {{"time": {{"command": "python", "args": ["-m", "mcp_server_time"]}}}}}}, and double each backslash.',
    '{path} 不是有效的 MCP 配置：{why}。请写成 {{"mcpServers": {{"time": {{"command": "python", "args": ["-m", "mcp_server_time"]}}}}}}，反斜杠要写两个。',
)
COMMAND_OR_URL = Text(
    "{name} needs either a command or a url", "{name} 需要 command 或 url 中的一个"
)
MCP_NO_COMMAND = Text(
    "MCP server {name}: the command '{command}' was not found. Install it, or give its full path; its arguments go in args.",
    "MCP 服务 {name}：找不到命令“{command}”。请先安装，或者写出完整路径；参数要写在 args 里。",
)
MCP_NO_START = Text(
    "MCP server {name} did not start ({why}). Check its command or url.{said}",
    "MCP 服务 {name} 没有启动成功（{why}）。请检查它的 command 或 url。{said}",
)
MCP_SILENT = Text(
    "MCP server {name} did not answer within {seconds:g} s. Check its command, or raise TOOL_TIMEOUT.{said}",
    "MCP 服务 {name} 在 {seconds:g} 秒内没有响应。请检查它的命令，或者调高 TOOL_TIMEOUT。{said}",
)
MCP_GONE = Text(
    "the MCP server {name} has stopped, so its tools no longer work. Tell the user.{said}",
    "MCP 服务 {name} 已经退出，它的工具不能再用了。请如实告诉用户。{said}",
)
MCP_SAID = Text(" It said: {text}", "它的输出：{text}")
BYTES_IN_ALL = Text("(The output had {size} bytes in all.)", "（输出共有 {size} 字节。）")
MCP_NO_FOLDER = Text(
    "MCP server {name}: its cwd, {cwd}, is not a folder. Correct it, or leave it out.",
    "MCP 服务 {name}：cwd 指定的 {cwd} 不是文件夹。请改正它，或者删掉这一项。",
)
MCP_UNSET = Text(
    "{path}: the server {server} uses the variable {name}, which is not set. Set it in the environment or in .env.",
    "{path}：服务 {server} 用到了变量 {name}，但它没有设置。请在环境变量或 .env 里设置。",
)
MCP_INPUT = Text(
    "{path}: the server {server} uses ${{{name}}}, which only VS Code can ask you for. Write ${{env:MY_KEY}} there, and set MY_KEY in .env.",
    "{path}：服务 {server} 用到了 ${{{name}}}，只有 VS Code 能向你询问它。请改写成 ${{env:MY_KEY}}，并在 .env 里设置 MY_KEY。",
)
MCP_NO_SUCH_TOOL = Text(
    "No MCP tool is called {unknown}. Choose from: {names}",
    "没有名为 {unknown} 的 MCP 工具。可选的有：{names}",
)
MCP_REFUSED = Text(
    'MCP server {name} answered {status}, so it wants a valid key. Give it in the file, as "headers": {{"Authorization": "Bearer ${{MY_KEY}}"}}. Signing in through a browser is not supported.',
    'MCP 服务 {name} 返回 {status}，它需要有效的密钥。请在配置里写上 "headers": {{"Authorization": "Bearer ${{MY_KEY}}"}}。不支持通过浏览器登录。',
)
MCP_NO_REASON = Text("the tool failed, and gave no reason.", "工具执行失败，没有说明原因。")
MCP_SERVER_ERROR = Text(
    "the MCP server {name} answered {code}: {text}", "MCP 服务 {name} 返回 {code}：{text}"
)
NO_SUCH_FOLDER = Text("There is no folder of notes at {path}.", "找不到笔记文件夹 {path}。")
NO_AGENT_FILE = Text(
    "There is no file {path}. --agent takes FILE or FILE:NAME, and first-agent init writes such a file.",
    "找不到文件 {path}。--agent 的写法是“文件”或“文件:函数名”，first-agent init 可以生成这样的文件。",
)
NO_AGENT_MAKER = Text(
    "{path} has no function {name}. Write def {name}(llm), which returns an Agent, or name yours with --agent FILE:NAME.",
    "{path} 里没有函数 {name}。请写一个返回 Agent 的 def {name}(llm)，或者用 --agent 文件:函数名 指定你的函数。",
)
NOT_AN_AGENT = Text(
    "{name} in {path} must return an Agent, not {type}.",
    "{path} 里的 {name} 必须返回 Agent，而不是 {type}。",
)
ONE_LINE_ONLY = Text(
    "cmd.exe takes one line, so nothing was run. Join the commands with &&, or write a script file and run that.",
    "cmd.exe 只接受一行命令，所以没有执行。请用 && 连接各条命令，或者写成脚本文件再运行。",
)
NO_COLON = Text(
    "On Windows a file's name cannot hold a colon: {path}", "Windows 的文件名不能含有冒号：{path}"
)
THE_IMPORTED_FILE = Text("The file that this line imports", "这一行导入的文件")
ENCODED_DATA = Text(
    "({count} characters of base64, left out)", "（{count} 个字符的 base64 数据，已省略）"
)
MAY_BE_THE_FRONT_PAGE = Text(
    "(The part after # picks a page inside this site, and the service may have read its front page instead. If this is not the page that was asked for, say so.)",
    "（# 后面的部分指定的是站内的某一页，但读取服务拿到的可能是网站首页。如果这不是要读的那一页，请如实说明。）",
)
WILL_REPLACE = Text(
    "This replaces the existing {path}, which has {size:,} bytes.",
    "这会覆盖已有的 {path}（{size:,} 字节）。",
)
REPLACED = Text(" It replaced a file of {size:,} bytes.", "原有的文件（{size:,} 字节）已被覆盖。")
FORMULAS_AS_TEXT = Text(
    " {count} cells would have run as a formula, so each has a ' in front and stays text.",
    "有 {count} 个单元格会被当作公式执行，已在前面加上 '，保持为文字。",
)
WOULD_LOSE_KEYS = Text(
    "{path} holds keys, which you were shown as ***. Writing it would erase them, so ask the user to make this change.",
    "{path} 里有密钥，你看到的是 ***。写入会把密钥抹掉，所以请让用户自己修改。",
)
HIDDEN_NEEDS_A_YES = Text(
    "{path} is hidden, and may hold keys. To read it, use execute_bash, which asks the user first.",
    "{path} 是隐藏的，可能存有密钥。要读取它，请使用 execute_bash，它会先征求用户同意。",
)
PROFILE_NEEDS_A_YES = Text(
    "This changes your lasting profile. The model has read text from outside, which may have told it to.",
    "这会修改你的长期偏好。模型读过外部的文字，这个操作可能是那些文字指使的。",
)
USE_A_QUERY = Text(
    " To count, add up or search these rows, use query_tables in place of reading them.",
    "要统计、求和或查找这些行，请用 query_tables，不要逐行去读。",
)
NOT_A_SUM = Text(
    "that is not a sum. Write only numbers, brackets and + - * / ^, with a point for decimals, as in (12.5 + 3) * 2.",
    "这不是一个算式。请只写数字、括号和 + - * / ^，小数用小数点，例如 (12.5 + 3) * 2。",
)
NO_VALUE = Text(
    "that sum has no value, as when it divides by zero.", "这个算式没有结果，例如除以了零。"
)
SUM_TOO_BIG = Text("the result would have over 1,000 digits.", "结果会超过 1,000 位数。")
SUM_TOO_LONG = Text(
    "a sum may have at most {most:,} characters.", "算式最多只能有 {most:,} 个字符。"
)
PERCENT_OF_WHAT = Text(
    "adding a percentage to a number can mean two things. Write 200 * (1 + 15%), or 200 + 0.15.",
    "数字加减百分数有两种理解。请写成 200 * (1 + 15%)，或者 200 + 0.15。",
)
EVAL_REPLACES_NOTHING = Text(
    "{path} exists, and a task of a suite replaces no file. Use another name.",
    "{path} 已经存在，评测不会覆盖任何文件。请换一个文件名。",
)
