"""What the loop's rules tell the model and the user."""

from first_agent.support.language import Text

INNER_KNOWN = Text(
    "Nothing was run. The inner call already gave {result}. Write the value itself in its place.",
    "没有执行任何操作。里面那次调用的结果已经有了：{result}。请把这个值直接写在参数里。",
)
CALL_INTERRUPTED = Text(
    "This call was interrupted and its outcome is unknown. Do not repeat it unless the user asks.",
    "这次调用被中断，结果未知。除非用户要求，否则不要重做。",
)
FAILED_AGAIN = Text(
    " (You already tried this. Try another tool, or tell the user that it failed.)",
    "（你已经试过这次调用。请换一个工具，或者如实告诉用户。）",
)
NOBODY_GAVE = Text(
    " (Neither the user nor a tool gave the {names}. Look it up with another tool, or ask the user.)",
    "（{names} 的值不是用户或工具给出的。请先用别的工具查出来，或者问用户。）",
)
STUCK = Text(
    "The model made the same failing step {times} times. Reword the request, or try a larger model. It was told: {failure}",
    "模型把同一个失败的步骤重复了 {times} 次。请换一种问法，或者换一个更大的模型。它收到的是：{failure}",
)
PROSE_AS_ANSWER = Text(
    "took plain text as the answer, after asking once for Finish",
    "提醒过一次之后，把纯文本当作了回答",
)
ERROR_AS_TEXT = Text(
    "Twice the model gave what reads as an error message, and no Action: {text} Check the server; a client of your own should raise ModelError.",
    "模型两次返回的都像是错误信息，没有 Action：{text} 请检查模型服务；自己写的客户端出错时应当抛出 ModelError。",
)
DONE_ALREADY = Text(
    "This call was already made and succeeded, so it was not run again. It gave: {result} Repeat it only if the user wants it done twice.",
    "这次调用已经成功执行过，所以没有再执行。上次的结果：{result} 只有用户确实要求做两次时才重复它。",
)
