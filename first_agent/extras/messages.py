"""What the optional parts say."""

from first_agent.support.language import Text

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
LARGE_TAKES_OVER = Text(
    "The large model takes over. The small one's fault: {why}",
    "改由大模型接手。小模型的问题：{why}",
)
SMALL_REPEATED = Text("it repeated a call.", "它重复了同一次调用。")
