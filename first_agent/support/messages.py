"""What goes wrong with settings, files and the network, and the fix."""

from first_agent.support.language import Text

RETRYING = Text(
    "{error} Trying again in {pause:.0f} s ({next} of {tries}).",
    "{error} {pause:.0f} 秒后重试（第 {next} 次，共 {tries} 次）。",
)
ODD_KEY = Text(
    "{name} holds spaces, quotes or non-English characters. Paste the key alone.",
    "{name} 里含有空格、引号或中文字符。请只粘贴密钥本身。",
)
MISSING = Text(
    "Set {names} (and LLM_API_KEY, unless the server is local). {hint}\nTo try it with no model at all: first-agent demo, or in a clone python scripts/run_local_demo.py",
    "请设置 {names}（不是本地服务的话，还需要 LLM_API_KEY）。{hint}\n不用模型也可以先试试：first-agent demo；在克隆的仓库里也可以运行 python scripts/run_local_demo.py",
)
FILE_READ = Text("Settings were read from {path}.", "已读取的设置文件是 {path}。")
NO_FILE = Text(
    "No .env was found. first-agent init FOLDER writes one to fill in; in a clone, copy .env.example to .env.",
    "没有找到 .env。运行 first-agent init 文件夹名，可以生成一份来填写；在克隆的仓库里，请把 .env.example 复制为 .env。",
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
PROXY_FAILED = Text(
    "the proxy failed: start it, or unset HTTP_PROXY, HTTPS_PROXY and ALL_PROXY, which may name a SOCKS one",
    "代理不可用：请启动代理，或者清除 HTTP_PROXY、HTTPS_PROXY 和 ALL_PROXY（可能是 SOCKS 代理）",
)
RUN_DOCTOR = Text(
    "To find the cause, run first-agent doctor. It checks the network and {names}.",
    "请运行 first-agent doctor 查找原因，它会检查网络和 {names}。",
)
NO_CONNECTION = Text("Could not reach {service} ({error}).", "无法连接 {service}（{error}）。")
HTTP_STATUS = Text("{service} answered {status} ({text}).", "{service} 返回 {status}（{text}）。")
ODD_REPLY = Text("{service} sent nothing usable.", "{service} 没有返回可用的数据。")
TOO_SLOW = Text(
    "{service} did not answer in time (TOOL_TIMEOUT).", "{service} 没有及时响应（TOOL_TIMEOUT）。"
)
