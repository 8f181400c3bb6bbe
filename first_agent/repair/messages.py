"""Why a reply was refused, and what was repaired in it."""

from first_agent.support.language import Text

HOW_TO_REPLY = Text(
    "Nothing was run. Write a line like Action: {example} or Action: Finish[your answer]",
    "没有执行任何操作。请写一行 Action: {example} 或 Action: Finish[你的回答]",
)
HOW_TO_FINISH = Text(
    "Write a line like Action: Finish[your answer]", "请写一行 Action: Finish[你的回答]"
)
EMPTY = Text("Your reply was empty.", "你的回复是空的。")
NO_ACTION = Text("Your reply has no Action.", "你的回复里没有 Action。")
NOT_A_CALL = Text("Your Action is not a tool call.", "你的 Action 不是一次工具调用。")
CUT_OFF = Text(
    "Your call stops before its closing quote or bracket.", "你的调用缺少结尾的引号或括号。"
)
NOT_A_VALUE = Text(
    'Each argument must be a plain value such as "text" or 3, not code or a variable.',
    '每个参数都必须是 "文字" 或 3 这样的值，不能是代码或变量。',
)
PLACEHOLDER = Text(
    "You left a placeholder where a real value belongs.", "该填实际内容的地方，你留下了占位符。"
)
UNDECIDED = Text(
    "It is not clear which call you want to make. Write nothing between or after your Action lines.",
    "看不出你要执行哪一次调用。Action 行之间和之后不要再写别的。",
)
TOO_MANY_CALLS = Text(
    "Make at most {most} calls in one reply.", "一次回复最多只能有 {most} 次调用。"
)
TOO_MANY_VALUES = Text(
    "Send at most {most} values, nested at most {depth} deep.",
    "最多只能有 {most} 个值，嵌套不能超过 {depth} 层。",
)
OWN_OBSERVATION = Text(
    "You wrote an Observation yourself. Only a tool can give one.",
    "你自己写了 Observation，但它只能来自工具。",
)
ENDED_EARLY = Text(
    "Your reply was cut off ({reason}), so it was not used. Keep it shorter.",
    "你的回复被截断了（{reason}），所以没有采用。请写短一些。",
)
UNUSABLE_REPLY = Text("(no usable reply)", "（没有可用的回复）")
BAD_JSON = Text("The arguments are not a JSON object.", "参数不是一个 JSON 对象。")
EXTRA_VALUES = Text(
    "There are too many arguments, or one is given twice.", "参数太多，或者有参数写了两次。"
)
DROPPED_REASONING = Text("dropped the reasoning block", "去掉了思考块")
DROPPED_TOKENS = Text("dropped the model's special tokens", "去掉了模型的特殊标记")
DROPPED_OBSERVATION = Text(
    "dropped an Observation that the model wrote itself", "去掉了模型自己写的 Observation"
)
DROPPED_FINISH = Text("dropped a Finish beside a call", "去掉了与调用同时出现的 Finish")
DROPPED_TRAILING = Text("dropped text after the action", "去掉了动作后面的文字")
DROPPED_TWIN = Text("dropped a second copy of the same call", "去掉了重复的调用")
DROPPED_NULL = Text("used the default for {name}", "{name} 使用了默认值")
WIDE_COLON = Text("read the full-width colon as ':'", "把全角冒号读作 ':'")
READ_AS = Text("read '{seen}' as '{meant}'", "把 '{seen}' 读作 '{meant}'")
NO_LABEL = Text(
    "read an action that had no Action line of its own", "读取了没有单独写成 Action 行的动作"
)
UNWRAPPED = Text("removed the markup around the action", "去掉了动作外面的格式符号")
FOUND_IN_PROSE = Text("took the call out of a sentence", "从句子里取出了调用")
OTHER_SHAPE = Text("read {shape} as a call", "把 {shape} 读作调用")
INNER_QUOTES = Text("kept unescaped quotes inside a value", "保留了值里面未转义的引号")
BACKSLASHES = Text("kept backslashes as they were written", "按原样保留了反斜杠")
UNQUOTED = Text("read an unquoted value as text", "把没有引号的值读作文字")
MISSING_COMMA = Text("supplied a missing comma", "补上了缺少的逗号")
NAMED_VALUES = Text(
    "matched unnamed values to the tool's arguments", "把没有名字的值按顺序对应到参数"
)
CONVERTED = Text(
    "converted {name} to the type that the tool takes", "把 {name} 转换成了工具要求的类型"
)
UNCLOSED_FINISH = Text("supplied the closing bracket of Finish", "补上了 Finish 结尾的括号")
ODD_BACKSLASH = Text(
    "It is not clear what a backslash in your value means. Write \\\\ for a backslash, \\u000a for a line break and \\u0009 for a tab.",
    "看不出值里的反斜杠是什么意思。反斜杠请写成 \\\\，换行写成 \\u000a，制表符写成 \\u0009。",
)
AFTER_FINISH = Text(
    "Finish must be the one last thing in a reply, with its square brackets in pairs.",
    "Finish 只能有一个，必须放在回复的最后，里面的方括号要成对。",
)
CALL_IN_FINISH = Text(
    "Finish holds a tool call, which is not an answer. To run it, write it after Action: by itself.",
    "Finish 里写的是工具调用，不是回答。要执行它，请直接写在 Action: 后面。",
)
CALL_AS_TEXT = Text(
    "You wrote a call as text, so nothing was run. Reply with the function call alone.",
    "你把调用写成了文字，所以没有执行。请只回复函数调用本身，不要写别的。",
)
WHERE_IT_ENDS = Text(
    "It is not clear where your value or answer ends. Put a value in quotes, and an answer in Finish[...].",
    "看不出你的值或回答到哪里结束。值请加上引号，回答请写在 Finish[...] 里。",
)
INNER_FIRST = Text(
    "Nothing was run. Make only the inner call now, and wait for its result. Write Action: {call}",
    "没有执行任何操作。现在只做里面那一次调用，等它的结果。请写 Action: {call}",
)
ANSWER_GOES_ON = Text(
    "Your answer goes on after Finish[...], where the user cannot see it. Put all of it inside the brackets.",
    "你的回答写到了 Finish[...] 的外面，用户看不到。请把全部内容都写在方括号里。",
)
SERVER_COULD_NOT_READ = Text(
    "The server could not parse your call, so nothing was run. Write it again, with valid JSON.",
    "服务端无法解析你的调用，所以没有执行。请用合法的 JSON 重写一遍。",
)
FINISH_LEFT_OPEN = Text(
    "Your Finish has no closing bracket, so the answer may be cut off.",
    "你的 Finish 缺少结尾的括号，回答可能不完整。",
)
