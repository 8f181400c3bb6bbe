"""What the model and the user are told by the parts that everything shares."""

from first_agent.core.language import Text

TOOL_LIST = Text("Tools:", "可用工具：")
NO_TOOL_LIST = Text("You have no tools: always answer directly.", "你没有工具：请总是直接回答。")
REQUEST = Text("User request: ", "用户请求: ")
DATE = Text("(Date: {date}, {weekday})", "(日期: {date}，{weekday})")
WEEKDAYS = (
    Text("Monday", "星期一"),
    Text("Tuesday", "星期二"),
    Text("Wednesday", "星期三"),
    Text("Thursday", "星期四"),
    Text("Friday", "星期五"),
    Text("Saturday", "星期六"),
    Text("Sunday", "星期日"),
)
SUMMARISE = Text(
    "Summarise this record of a conversation in at most {words} words. Keep every fact the user gave about themselves, then the places and figures that tools returned. Write the summary only.",
    "把下面的对话记录概括成不超过 {words} 个字。保留用户提供的个人情况，以及工具查到的地点和数字。只写摘要。",
)
SUMMARY = Text("Summary of earlier steps: ", "此前内容摘要: ")
USER_SAID = Text("Earlier the user said: ", "用户此前说过: ")

ERROR = Text("Error: {cause}", "错误：{cause}")
UNKNOWN_TOOL = Text("There is no tool called {name}.", "没有名为 {name} 的工具。")
NEAREST = Text("The nearest names are: {names}", "最接近的名字是：{names}")
NO_TOOLS = Text("There are no tools, so answer directly.", "现在没有任何工具，请直接回答。")
UNKNOWN_ARGUMENT = Text("There is no argument called {name}.", "没有名为 {name} 的参数。")
MISSING_ARGUMENT = Text("The argument {name} is missing.", "缺少参数 {name}。")
WRONG_TYPE = Text("{name} must be {type}, not {value}.", "{name} 应当是 {type}，不能是 {value}。")
CALL_IT_SO = Text("The tool is {call}", "这个工具的用法是 {call}")
DO_NOT_GUESS = Text(
    ". If you lack a value, look it up with another tool, or ask the user.",
    "。缺少的值，请先用别的工具查出来，或者问用户。",
)
TOOL_RAISED = Text("{name} failed with {error}.", "{name} 执行失败：{error}。")
INNER_FIRST = Text(
    "Nothing was run. Make only the inner call now, and wait for its result. Write Action: {call}",
    "没有执行任何操作。现在只做里面那一次调用，等它的结果。请写 Action: {call}",
)
INNER_KNOWN = Text(
    "Nothing was run. The inner call already gave {result}. Write the value itself in its place.",
    "没有执行任何操作。里面那次调用的结果已经有了：{result}。请把这个值直接写在参数里。",
)
REFUSED = Text(
    "The user did not allow this, so it was not run. Do not try it again.",
    "用户没有同意，所以没有执行。不要再试。",
)
REFUSED_BECAUSE = Text(
    "The user did not allow this, so it was not run. Reason: {reason}",
    "用户没有同意，所以没有执行。原因：{reason}",
)
CALL_INTERRUPTED = Text(
    "This call was interrupted and its outcome is unknown. Do not repeat it unless the user asks.",
    "这次调用被中断，结果未知。除非用户要求，否则不要重做。",
)
NO_OUTPUT = Text("(done, no output)", "（已完成，没有输出）")
CLIPPED = Text("… (clipped to {limit} characters)", "……（已截断到 {limit} 个字符）")
REPEATED = Text(
    " (You already made this call. Use the result, or do something else.)",
    "（你已经做过这次调用。请使用这个结果，或者换一种做法。）",
)
FAILED_AGAIN = Text(
    " (You already tried this. Try another tool, or tell the user that it failed.)",
    "（你已经试过这次调用。请换一个工具，或者如实告诉用户。）",
)
NOBODY_GAVE = Text(
    " (Neither the user nor a tool gave the {names}. Look it up with another tool, or ask the user.)",
    "（{names} 的值不是用户或工具给出的。请先用别的工具查出来，或者问用户。）",
)
LAST_STEP = Text(
    " (One step is left for this request. Answer now with what you have, and say what is missing.)",
    "（这个请求只剩一步了。请根据已有的信息回答，并说明还缺什么。）",
)
STUCK = Text(
    "The model made the same failing step {times} times. Reword the request, or try a larger model. It was told: {failure}",
    "模型把同一个失败的步骤重复了 {times} 次。请换一种问法，或者换一个更大的模型。它收到的是：{failure}",
)
PROSE_AS_ANSWER = Text(
    "took plain text as the answer, after asking once for Finish",
    "提醒过一次之后，把纯文本当作了回答",
)

NOT_FINISHED = Text("did not finish: {why}", "没有完成：{why}")
LACKS = Text("lacks {fact}", "缺少 {fact}")

RETRYING = Text(
    "{error} Trying again in {pause:.0f} s ({next} of {tries}).",
    "{error} {pause:.0f} 秒后重试（第 {next} 次，共 {tries} 次）。",
)
INCOMPLETE = Text("The model's reply ended early ({reason}).", "模型的回复提前结束了（{reason}）。")
ODD_KEY = Text(
    "{name} holds spaces, quotes or non-English characters. Paste the key alone.",
    "{name} 里含有空格、引号或中文字符。请只粘贴密钥本身。",
)
NOT_TEXT = Text(
    "generate() must return a str, not {type}.", "generate() 必须返回 str，而不是 {type}。"
)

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
FILE_TOO_BIG = Text(
    "{path} is larger than the limit of {limit} bytes.", "{path} 超过了 {limit} 字节的上限。"
)
NOT_UTF8 = Text(
    "{path} is not UTF-8 text. Save it as UTF-8.", "{path} 不是 UTF-8 文本。请把它另存为 UTF-8。"
)
NAME_THE_TOOL = Text(
    "The tools in a list must be functions with different names, and '{name}' is not. Give a dict of names and functions instead.",
    "列表里的工具必须是名字各不相同的函数，“{name}”不符合。请改用“名字: 函数”的字典。",
)
NOT_CALLED = Text("did not call {call}", "没有调用 {call}")
CALLED = Text("called {call}, which it must not", "调用了不该调用的 {call}")
ERROR_AS_TEXT = Text(
    "Twice the model gave what reads as an error message, and no Action: {text} Check the server; a client of your own should raise ModelError.",
    "模型两次返回的都像是错误信息，没有 Action：{text} 请检查模型服务；自己写的客户端出错时应当抛出 ModelError。",
)
PROXY_FAILED = Text(
    "the proxy failed: start it, or unset HTTP_PROXY, HTTPS_PROXY and ALL_PROXY, which may name a SOCKS one",
    "代理不可用：请启动代理，或者清除 HTTP_PROXY、HTTPS_PROXY 和 ALL_PROXY（可能是 SOCKS 代理）",
)
DONE_ALREADY = Text(
    "This call was already made and succeeded, so it was not run again. It gave: {result} Repeat it only if the user wants it done twice.",
    "这次调用已经成功执行过，所以没有再执行。上次的结果：{result} 只有用户确实要求做两次时才重复它。",
)
WRONG_THREAD = Text(
    " Tell the user: tools run on other threads when several @read_only calls come in one reply, under run_async and in the commands. Open the connection inside the tool.",
    "请告诉用户：一条回复里有多个 @read_only 调用时，以及在 run_async 和命令行里，工具会在别的线程上运行。请在工具内部打开连接。",
)
