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
DROPPED = Text("(some were dropped to save space)", "（为节省空间，部分内容已丢弃）")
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
MESSAGE_TOO_LONG = Text(
    "This message needs about {needed} tokens, but only {room} are free of the {limit} allowed. Shorten it, or {fix}",
    "这条消息约需 {needed} 个 token，但上限 {limit} 中只剩 {room} 个可用。请缩短它，或者{fix}",
)
TOOLS_TOO_LONG = Text(
    "The system prompt and the tool list need about {needed} tokens of the {limit} allowed, which leaves no room to work. Use fewer tools, or {fix}",
    "系统提示词和工具列表约需 {needed} 个 token，而上限是 {limit}，已经没有余地。请少用一些工具，或者{fix}",
)
RAISE_THE_SETTING = Text(
    "raise LLM_CONTEXT_TOKENS (in a program, context_tokens) if the model can take more.",
    "在模型允许的范围内调高 LLM_CONTEXT_TOKENS（在程序里是 context_tokens）。",
)
RAISE_THE_SERVERS = Text(
    "restart the server with a larger window (Ollama: OLLAMA_CONTEXT_LENGTH; llama.cpp: -c).",
    "调大窗口后重启模型服务（Ollama 用 OLLAMA_CONTEXT_LENGTH，llama.cpp 用 -c）。",
)
USE_A_LARGER = Text("use a model with a larger window.", "换一个窗口更大的模型。")
CALL_NOT_RUN = Text(
    "This call was not run, because the request ended first.",
    "这次调用没有执行，因为请求先结束了。",
)
CANCELLED = Text("The run was cancelled.", "运行已取消。")
NOTHING_WAITING = Text(
    "No action is waiting for a verdict: none was asked for, or it has been decided already.",
    "没有等待批准的操作：要么没有请求过批准，要么已经处理过了。",
)
BAD_LIMIT = Text(
    "Limits({name}=...) must be a number above 0, or None for no limit, not {value}.",
    "Limits({name}=...) 必须是大于 0 的数字，或者表示不限制的 None，不能是 {value}。",
)
OUT_OF_TOKENS = Text(
    "The request has used {used} tokens, and Limits(tokens=...) allows {limit}.",
    "这个请求已经用了 {used} 个 token，而 Limits(tokens=...) 只允许 {limit} 个。",
)
OUT_OF_TIME = Text(
    "The request has used the {limit:g} seconds that Limits(seconds=...) allows.",
    "这个请求已经用完了 Limits(seconds=...) 允许的 {limit:g} 秒。",
)
FORM_AS_ANSWER = Text("took JSON with no Finish as the answer", "把没有 Finish 的 JSON 当作了回答")
GUESSED_ID = Text(
    " (Neither the user nor a tool gave this {names}, so the result may be about the wrong thing. Find the right {names} with another tool first.)",
    "（这个 {names} 不是用户或工具给出的，结果可能张冠李戴。请先用别的工具查出正确的 {names}。）",
)
IDLE = Text(
    "For {times} steps the model only repeated its calls. Reword the request. To let it poll, set a step limit of your own: MAX_STEPS, or max_steps in a program.",
    "模型连续 {times} 步都在重复已经做过的调用。请换一种问法。如果确实需要轮询，请自己设置步数上限：MAX_STEPS，在程序里是 max_steps。",
)
ANOTHER_IS_WAITING = Text(
    "The action that this agent showed has been decided already, and another is waiting. Read agent.pending, and ask about that one.",
    "这个智能体给出的操作已经处理过了，现在等待批准的是另一个。请读取 agent.pending，重新征求同意。",
)
MAY_HAVE_RUN = Text(
    "This call was made a moment ago and may have had its effect, so it was not run again. Find out with another tool, or tell the user.",
    "这次调用刚才已经发出，可能已经生效，所以没有再执行。请用别的工具核实，或者如实告诉用户。",
)
REPLIES_ARE_CUT = Text(
    'The server cut the model\'s reply at its limit on tokens. Raise max_tokens, as in LLM_EXTRA_BODY={{"max_tokens": 8000}} (in a program, extra_body), or ask for a shorter answer.',
    '模型的回复达到了 token 上限，被服务截断了。请调高 max_tokens，例如 LLM_EXTRA_BODY={{"max_tokens": 8000}}（在程序里是 extra_body），或者要求回答短一些。',
)
TOOL_KEEPS_FAILING = Text("The tool {name} failed. {failure}", "工具 {name} 调用失败。{failure}")
LOOP_RETURNED = Text(
    "The loop returned after step {steps}, with no answer and with steps left. If you changed Agent.loop, look for a return or a break that comes too early.",
    "循环在第 {steps} 步之后就返回了，这时还没有回答，步数也没有用完。如果你改过 Agent.loop，请检查是不是有 return 或 break 来得太早。",
)
WRONG_FORM = Text(
    "The answer does not fit: {faults}. Write it again, as JSON inside Finish[...], in this form: {form}",
    "回答的格式不对：{faults}。请在 Finish[...] 里用 JSON 重写一遍，格式是：{form}",
)
NOT_JSON = Text("it is not JSON", "它不是 JSON")
TOO_DEEP = Text(
    "agents may call agents only {most} levels deep. Answer without this tool.",
    "智能体调用智能体最多只能有 {most} 层。请不用这个工具，直接回答。",
)
NO_STEPS_LEFT = Text("It ran out of steps.", "它的步数用完了。")
HELPER_STOPPED = Text("The helper {name} did not finish. {why}", "子智能体 {name} 没有完成。{why}")
HELPER_FOUND = Text("{name} had found: {text}", "{name} 已经查到：{text}")
HELPER_ANSWERED = Text("{name} had answered: {answer}", "{name} 已经回答：{answer}")
HELPER_RAN = Text(
    "{name} ran this approved action, so do not repeat it: {action}",
    "{name} 已经执行了这个获准的操作，不要重做：{action}",
)
HELPER_MAY_HAVE_RUN = Text(
    "{name} began this action, and it may have had its effect: {action}",
    "{name} 已经开始这个操作，它可能已经生效：{action}",
)
HELPER_DID_NOT_RUN = Text(
    "This call by {name} was not run: {action}", "{name} 的这次调用没有执行：{action}"
)
HELPER_CANNOT_WAIT = Text(
    "The helper {name} needs approval for {action}, and its approve gave LATER. A helper cannot wait, because the function that runs it cannot be resumed half way, so the action was not run. Give the helper an approve that answers at once, or give that tool to the outermost agent.",
    "子智能体 {name} 的操作 {action} 需要批准，而它的 approve 返回了 LATER。运行子智能体的函数无法从中途恢复，所以子智能体不能等待，这个操作没有执行。请给子智能体一个当场答复的 approve，或者把这个工具交给最外层的智能体。",
)
HELPER_HAS_NO_APPROVE = Text(
    "{tool} was not run: nobody could be asked, as the helper {name} has no approve. Hand it down, as in Agent(llm, tools, approve=approve).",
    "{tool} 没有执行：子智能体 {name} 没有 approve，无法向任何人请求批准。请把它传下去，例如 Agent(llm, tools, approve=approve)。",
)
GIVEN_AS_THE_ANSWER = Text(
    " (This was given to the user as the answer.)", "（以上内容已经作为回答交给用户。）"
)
TOOL_HAS_ENDED = Text(
    "It was stopped, because the tool that it worked for had ended.",
    "它所在的工具已经结束，所以它被停止了。",
)
BEING_MADE = Text(
    "Another agent is making this very call, so it was not run a second time.",
    "另一个智能体正在执行同一个调用，所以没有再执行一次。",
)
CALL_FAILED = Text("(The call {call} gave no result. {cause})", "（调用 {call} 没有结果。{cause}）")
CALL_REFUSED = Text(
    "(The call {call} was refused, and did not run.)", "（调用 {call} 被拒绝，没有执行。）"
)
REPORT_IN_DOUBT = Text(
    "In this file, no passage was found for: {parts}", "这个文件里的这些内容没有找到出处：{parts}"
)
HELPER_BLOCKS = Text(
    "The helper {name} needs approval for {action}, but it was started with .run() inside an async def tool, where nobody can be asked. The action was not run. Write await run_async(helper, request) there.",
    "子智能体 {name} 的操作 {action} 需要批准，但它是在 async def 工具里用 .run() 启动的，这时无法询问任何人，所以操作没有执行。请在那里改写成 await run_async(helper, request)。",
)
