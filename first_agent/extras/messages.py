"""What the optional parts say."""

from first_agent.core.language import Text

PROFILE = Text("What the user has asked you to remember:", "用户让你记住的事：")
DROPPED = Text("(some were dropped to save space)", "（为节省空间，部分内容已丢弃）")

MESSAGE_TOO_LONG = Text(
    "This message needs about {needed} tokens, but only {room} are free of the {limit} allowed. Shorten it, or raise LLM_CONTEXT_TOKENS if the model can take more.",
    "这条消息约需 {needed} 个 token，但上限 {limit} 中只剩 {room} 个可用。请缩短它；如果模型支持更长的输入，也可以调高 LLM_CONTEXT_TOKENS。",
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
    "{figures} is in no Observation, so it may be wrong. Get it with one of your tools ({tools}), or leave it out.",
    "{figures} 不是来自任何 Observation，可能有错。请用工具（{tools}）查出来，或者不要写它。",
)
