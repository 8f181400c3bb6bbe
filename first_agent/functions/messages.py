"""What the model is told when a call goes wrong."""

from first_agent.support.language import Text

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
REFUSED = Text(
    "The user did not allow this, so it was not run. Do not try it again.",
    "用户没有同意，所以没有执行。不要再试。",
)
REFUSED_BECAUSE = Text(
    "The user did not allow this, so it was not run. Reason: {reason}",
    "用户没有同意，所以没有执行。原因：{reason}",
)
NOBODY_TO_ASK = Text(
    "This tool needs approval and nobody can be asked for it, so it was not run. Do not try it again.",
    "这个工具需要批准，但现在无法向任何人请求批准，所以没有执行。不要再试。",
)
NO_OUTPUT = Text("(done, no output)", "（已完成，没有输出）")
NAME_THE_TOOL = Text(
    "The tools in a list must be functions with different names, and '{name}' is not. Give a dict of names and functions instead.",
    "列表里的工具必须是名字各不相同的函数，“{name}”不符合。请改用“名字: 函数”的字典。",
)
WRONG_THREAD = Text(
    " Tell the user: tools run on other threads when several @read_only calls come in one reply, under run_async and in the commands. Open the connection inside the tool.",
    "请告诉用户：一条回复里有多个 @read_only 调用时，以及在 run_async 和命令行里，工具会在别的线程上运行。请在工具内部打开连接。",
)
STILL_RUNNING = Text(
    "{name} did not finish within {seconds:g} s (TOOL_TIMEOUT, or tool_seconds in a program). It may still be running, so do not call it again.",
    "{name} 没有在 {seconds:g} 秒内完成（TOOL_TIMEOUT，在程序里是 tool_seconds）。它可能还在运行，请不要再次调用。",
)
APPROVAL_FAILED = Text(
    "Approval could not be asked for ({error}), so this was not run. Tell the user.",
    "无法请求批准（{error}），所以没有执行。请如实告诉用户。",
)
ITEMS_LEFT_OUT = Text(
    "… (clipped: {count} of {total} items left out) …",
    "……（已截断：共 {total} 项，省略 {count} 项）……",
)
LINES_LEFT_OUT = Text(
    "… (clipped: {count} of {total} lines left out) …",
    "……（已截断：共 {total} 行，省略 {count} 行）……",
)
CHARACTERS_LEFT_OUT = Text(
    "… (clipped: {count} of {total} characters left out) …",
    "……（已截断：共 {total} 个字符，省略 {count} 个）……",
)
MORE_ITEMS = Text(
    "… (clipped: there are at least {total} items)", "……（已截断：至少有 {total} 项）"
)
NOT_IN_THE_FORM = Text("the form has no field called {names}", "格式里没有名为 {names} 的字段")
MISREAD = Text(
    "a date or time must be text such as 2025-03-04 or 14:00, and true is not a number",
    "日期和时间要写成 2025-03-04、14:00 这样的文字，true 也不是数字",
)
RAISED_AT = Text(
    "{name} failed in {file}, line {line}.", "{name} 出错的位置：{file} 第 {line} 行。"
)
ONLY_BYTES = Text(
    "(The tool gave {count:,} bytes, which cannot be shown to you or to the user.)",
    "（工具返回了 {count:,} 个字节，你和用户都看不到其中的内容。）",
)
HAND_OVER_A_FILE = Text(
    "A tool returned bytes. Decode them if they are text, or save them and return ToolResult(text, files=[path]).",
    "工具返回了 bytes。如果是文字，请先解码；否则请存成文件，再返回 ToolResult(text, files=[path])。",
)
