"""What the optional parts say."""

from first_agent.core.language import Text

PROFILE = Text("What the user has asked you to remember:", "用户让你记住的事：")
DROPPED = Text("(some were dropped to save space)", "（为节省空间，部分内容已丢弃）")

MESSAGE_TOO_LONG = Text(
    "This message needs about {needed} tokens, but only {room} are free of the {limit} allowed. Shorten it, or raise LLM_CONTEXT_TOKENS if the model can take more.",
    "这条消息约需 {needed} 个 token，但上限 {limit} 中只剩 {room} 个可用。请缩短它；如果模型支持更长的输入，也可以调高 LLM_CONTEXT_TOKENS。",
)
TOOLS_TOO_LONG = Text(
    "The system prompt and the tool list need about {needed} tokens of the {limit} allowed, which leaves no room to work. Use fewer tools, or raise LLM_CONTEXT_TOKENS if the model can take more.",
    "系统提示词和工具列表约需 {needed} 个 token，而上限是 {limit}，已经没有余地。请少用一些工具；如果模型支持更长的输入，也可以调高 LLM_CONTEXT_TOKENS。",
)
SUMMARISED = Text(
    "Summarised the oldest {count} history entries to stay within {limit} tokens.",
    "为了不超过 {limit} 个 token，已把最早的 {count} 条历史概括成摘要。",
)
DROPPED_OLDEST = Text(
    "Could not summarise, so the oldest {count} history entries were dropped. {error}",
    "无法生成摘要，已丢弃最早的 {count} 条历史。{error}",
)
SHORTENED = Text(
    "Shortened long history entries to stay within {limit} tokens.",
    "为了不超过 {limit} 个 token，已截短过长的历史条目。",
)
TRUNCATING = Text(
    "The prompt grew but Ollama counted no more tokens, so it is cutting the prompt. Set LLM_CONTEXT_TOKENS to its real window, or raise OLLAMA_CONTEXT_LENGTH.",
    "提示词变长了，Ollama 统计的 token 数却没有增加，说明它在截断提示词。请把 LLM_CONTEXT_TOKENS 设为实际窗口大小，或者调高 OLLAMA_CONTEXT_LENGTH。",
)

OUTSIDE = Text(
    "{path} is outside the working directory. Use a path inside it.",
    "{path} 不在工作目录里。请使用工作目录内的路径。",
)
SECRET_FILE = Text(
    "{path} may hold keys, so it is never read or written.", "{path} 可能存有密钥，所以不会被读写。"
)
NOT_A_FILE = Text("{path} is not a file.", "{path} 不是文件。")
EMPTY_FILE = Text("(the file is empty)", "（文件是空的）")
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
STILL_RUNNING = Text(
    "{name} did not finish within {seconds:g} s (TOOL_TIMEOUT). It may still be running, so do not call it again.",
    "{name} 没有在 {seconds:g} 秒内完成（TOOL_TIMEOUT）。它可能还在运行，请不要再次调用。",
)
NO_SOURCE = Text(
    "{parts} is in no Observation, so it may be wrong. Look it up with a tool, give the figures that you worked it out from, or leave it out.",
    "{parts} 不是来自任何 Observation，可能有错。请用工具查出来，或者写出计算它所用的数字，或者不要写它。",
)
IN_THIS_FORM = Text(
    "(Give the final answer as JSON, in this form: {form})",
    "（最后的回答请写成 JSON，格式是：{form}）",
)
WRONG_FORM = Text(
    "The answer does not fit: {faults}. Write it again, as JSON inside Finish[...], in this form: {form}",
    "回答的格式不对：{faults}。请在 Finish[...] 里用 JSON 重写一遍，格式是：{form}",
)
NO_ANSWER = Text(
    "The model gave no answer of the type that was asked for: {why}",
    "模型没有给出符合类型的回答：{why}",
)
TYPED_REQUEST = Text("What is on my desk?", "我的桌上有什么？")
TYPED_THOUGHT = Text("I write my answer again, as JSON only.", "把我的回答重写一遍，只写 JSON。")
# A form, an answer in words, and the same answer in that form.
TYPED_EXAMPLES = (
    ("bool", Text("No, there is no ink.", "不，没有墨水。"), "false"),
    ("bool", Text("Yes, there are pens.", "是的，有笔。"), "true"),
    ("list[int]", Text("There are 38 pens and 14 clips.", "有 38 支笔和 14 个夹子。"), "[38, 14]"),
    ("int", Text("There are 26 pens on the desk.", "桌上有 26 支笔。"), "26"),
    (
        '{"item": str, "count": int}',
        Text("There is paper, 95 sheets of it.", "有纸（paper），共 95 张。"),
        '{"item": "paper", "count": 95}',
    ),
)
TOO_DEEP = Text(
    "agents may call agents only {most} levels deep. Answer without this tool.",
    "智能体调用智能体最多只能有 {most} 层。请不用这个工具，直接回答。",
)
INNER_FAILED = Text("{name} gave no answer: {why}", "{name} 没有给出回答：{why}")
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
