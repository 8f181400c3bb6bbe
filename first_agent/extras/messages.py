"""What the optional parts say."""

from first_agent.support.language import Text

NO_SOURCE = Text(
    "{parts} is in no Observation. Look it up with a tool, give the figures that you worked it out from, or leave it out.",
    "{parts} 不是来自任何 Observation。请用工具查出来，或者写出计算它所用的数字，或者不要写它。",
)
IN_THIS_FORM = Text(
    "(Give the final answer as JSON, in this form: {form})",
    "（最后的回答请写成 JSON，格式是：{form}）",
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
INNER_FAILED = Text("{name} gave no answer: {why}", "{name} 没有给出回答：{why}")
LARGE_TAKES_OVER = Text(
    "The large model takes over. The small one's fault: {why}",
    "改由大模型接手。小模型的问题：{why}",
)
SMALL_REPEATED = Text("it repeated a call.", "它重复了同一次调用。")
REQUEST_OR_RESUME = Text(
    "Give either a request or resume=, and not both.", "请求和 resume= 必须给出一个，且只能给一个。"
)
PASS_THE_FUNCTION = Text(
    "as_tool needs a function that makes an agent. Write as_tool(make_agent, …), with no brackets after make_agent.",
    "as_tool 需要的是一个创建智能体的函数。请写成 as_tool(make_agent, …)，make_agent 后面不要加括号。",
)
USE_THE_CALCULATOR = Text(
    "{parts} is in no Observation. If you worked it out, do that with calculate. Otherwise look it up with a tool, or leave it out.",
    "{parts} 不是来自任何 Observation。如果是算出来的，请用 calculate 来算；否则请用工具查出来，或者不要写它。",
)
NOT_SAVED = Text("{name} could not be saved ({why}).", "无法保存 {name}（{why}）。")
REFERENCES = Text("References", "参考资料")
NOTHING_CITED = Text("The text cites no source.", "正文没有引用任何资料。")
NO_SUCH_SOURCE = Text("[no source]", "[无出处]")
STANDS_ELSEWHERE = Text(" ({figure} is from [{number}])", "（{figure} 出自[{number}]）")
NO_REPORT_YET = Text(
    "there is no report in this conversation yet. Research the topic first.",
    "这段对话里还没有报告。请先研究这个主题。",
)
