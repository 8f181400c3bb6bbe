"""What goes wrong with a model server, and the fix."""

from first_agent.support.language import Text

SERVER_SAID = Text(
    "The model server answered {status}: {message}.", "模型服务返回 {status}：{message}。"
)
FIX_KEY = Text(
    "Check LLM_API_KEY, and that it belongs to the service and region at LLM_BASE_URL.",
    "请检查 LLM_API_KEY，并确认它属于 LLM_BASE_URL 对应的服务和地区。",
)
FIX_CREDIT = Text(
    "The account's credit or quota is spent: top it up, or use another provider.",
    "账户余额或额度已用完：请充值，或者换一家服务。",
)
FIX_PROTOCOL = Text(
    "This server or model has no function calling: use --protocol text.",
    "这个服务或模型不支持函数调用：请改用 --protocol text。",
)
FIX_WAIT = Text("This usually passes.", "这通常是暂时的。")
FIX_WAIT_FOR = Text("It asks for a wait of {pause:.0f} s.", "它要求等待 {pause:.0f} 秒。")
FIX_MODERATED = Text(
    "The provider's moderation refused the text: reword the request.",
    "内容没有通过服务商的审核：请换一种问法。",
)
FIX_FORBIDDEN = Text(
    "Check that LLM_API_KEY may use LLM_MODEL_ID, and that the account has credit.",
    "请确认 LLM_API_KEY 有权使用 LLM_MODEL_ID，且账户有余额。",
)
FIX_URL_OR_MODEL = Text(
    "Check LLM_MODEL_ID, LLM_BASE_URL (it often ends in /v1) and LLM_EXTRA_BODY.",
    "请检查 LLM_MODEL_ID、LLM_BASE_URL（通常以 /v1 结尾）和 LLM_EXTRA_BODY。",
)
MODEL_TIMEOUT = Text(
    "The model did not finish within {seconds:g} s. Raise LLM_TIMEOUT, or use a faster model.",
    "模型没有在 {seconds:g} 秒内完成。请调高 LLM_TIMEOUT，或者换一个更快的模型。",
)
UNREACHABLE = Text(
    "Could not reach {host} ({error}). Check LLM_BASE_URL and the network; a local server must be running.",
    "无法连接 {host}（{error}）。请检查 LLM_BASE_URL 和网络；本地服务需要先启动。",
)
STREAM_CUT = Text(
    "The model's reply broke off before its end. Check the network or the server's log.",
    "模型的回复中途断开了。请检查网络或服务端日志。",
)
NOT_A_COMPLETION = Text(
    "{host} answered, but not as a model server does. Check LLM_BASE_URL: it is the API address, often ending in /v1.",
    "{host} 有响应，但不是模型服务的格式。请检查 LLM_BASE_URL：它是 API 地址，通常以 /v1 结尾。",
)
FIELD_DROPPED = Text(
    "The server rejects the field '{field}', so it is left out from now on.",
    "服务不接受 '{field}' 字段，之后的请求不再发送它。",
)
MUST_STREAM = Text(
    "This model works only when streaming, so streaming is on.",
    "这个模型只支持流式输出，已改用流式。",
)
DECLINED = Text(
    "The model refused, so reword the request. It said: {words}",
    "模型拒绝回答，请换一种问法。它说：{words}",
)
SERVER_STOPPED = Text(
    "The model server broke off its reply ({reason}). This usually passes.",
    "模型服务中断了回复（{reason}）。这通常是暂时的。",
)
FIX_REASONING = Text(
    'For function calling with this model, set LLM_EXTRA_BODY={{"reasoning_effort": "none"}}.',
    '这个模型要使用函数调用，请设置 LLM_EXTRA_BODY={{"reasoning_effort": "none"}}。',
)
CALL_FIRST = Text(
    "You know none of the tools' data yourself. To give any, first call a tool and wait for its result.",
    "工具里的数据你自己都不知道。要给出这些数据，必须先调用工具，等它返回结果，然后才能回答。",
)
NEEDS_OUR_CLIENT = Text(
    "function_calling takes an OpenAICompatibleClient, not a {kind}.",
    "function_calling 需要 OpenAICompatibleClient，不能是 {kind}。",
)
FIX_CONTEXT = Text(
    "The prompt is too long for this model: send a shorter message, or use fewer tools. With LLM_CONTEXT_TOKENS (in a program, context_tokens) set to the model's window, you are told which.",
    "提示词超出了模型的长度上限：请缩短消息，或者少用一些工具。把 LLM_CONTEXT_TOKENS（在程序里是 context_tokens）设为模型的窗口大小，就能知道是哪一个。",
)
OLLAMA_CUT = Text(
    "Ollama cut the prompt to fit its window of {window} tokens, so the reply was not used. Send less, or restart Ollama with a higher OLLAMA_CONTEXT_LENGTH.",
    "Ollama 的窗口只有 {window} 个 token，它截断了提示词，所以这条回复没有采用。请少发一些内容，或者调高 OLLAMA_CONTEXT_LENGTH 后重启 Ollama。",
)
ALL_REASONING = Text(
    'The model used up its whole reply on reasoning. Turn thinking off or down in LLM_EXTRA_BODY, as with {{"reasoning_effort": "none"}}, or give it room: a higher max_tokens there, or on Ollama a higher OLLAMA_CONTEXT_LENGTH.',
    '模型把整条回复都用来思考了。请在 LLM_EXTRA_BODY 里关闭或减少思考，例如 {{"reasoning_effort": "none"}}；或者给它更多空间：调高其中的 max_tokens，Ollama 则调高 OLLAMA_CONTEXT_LENGTH。',
)
LOADING = Text("The server is loading its model. Waiting for it.", "服务正在加载模型，请稍候。")
TOOLS_DROPPED = Text(
    "This model's template has no place for tools, so the server left them out and the reply was not used. Use --protocol text.",
    "这个模型的模板不支持工具，服务端丢弃了工具定义，所以这条回复没有采用。请改用 --protocol text。",
)
FIX_PULL = Text(
    "Check LLM_MODEL_ID. If the server is Ollama, fetch the model: ollama pull {model}",
    "请检查 LLM_MODEL_ID。如果用的是 Ollama，请先下载模型：ollama pull {model}",
)
FIX_MEMORY = Text(
    "Use a smaller model or window, or close other programs.",
    "请换用更小的模型或窗口，或者关闭其他程序。",
)
FIX_TOO_LARGE = Text(
    "One request is more than the account allows in a minute: send less, or lower max_tokens.",
    "单次请求就超过了账户每分钟的额度：请减少内容，或者调低 max_tokens。",
)
FIX_WINDOW = Text(
    "Send a shorter message, or start the server with a larger window.",
    "请缩短消息，或者调大窗口后重启模型服务。",
)
