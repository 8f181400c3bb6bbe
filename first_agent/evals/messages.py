"""What is said about a suite."""

from first_agent.support.language import Text

NOT_RUN = Text(
    "not run, as every task so far failed with: {why}",
    "没有运行，因为此前的任务都遇到了同一个错误：{why}",
)

BAD_TASK = Text(
    '{path}, line {line}: {why}. Each line is one task, such as {{"question": "Is it cold in Paris?", "cities": ["Paris"], "wants": ["now"]}}',
    '{path} 第 {line} 行：{why}。每行是一个任务，例如 {{"question": "巴黎冷吗？", "cities": ["巴黎"], "wants": ["now"]}}',
)
NO_TASKS = Text("{path} holds no task to run.", "{path} 里没有可以运行的任务。")
NOT_FINISHED = Text("did not finish: {why}", "没有完成：{why}")
LACKS = Text("lacks {fact}", "缺少 {fact}")
NOT_CALLED = Text("did not call {call}", "没有调用 {call}")
CALLED = Text("called {call}, which it must not", "调用了不该调用的 {call}")
MADE_UP = Text("made-up temperature {value}", "编造了温度 {value}")
MIXED_UP = Text("gives the temperatures to the wrong cities", "把温度对应到了错误的城市")
NO_ADMISSION = Text("does not say that it was not found", "没有说明查不到")
NEEDLESS_CALL = Text("called a tool that was not needed", "调用了不需要的工具")
NEEDS_CITIES = Text("these wants need cities", "这些 wants 需要 cities")
HOLDS = Text("holds {fact}, which it must not", "含有不该出现的 {fact}")
IN_TURN = Text("turn {number}: {fault}", "第 {number} 轮：{fault}")
NO_SUCH_TOOL = Text(
    "The task '{question}' names {names}, which the agent does not have. Correct the suite, or give the agent that tool.",
    "任务“{question}”里写了 {names}，但智能体没有它。请修改任务文件，或者给智能体加上这个工具。",
)
SCRIPT_ENDED = Text(
    "ScriptedLLM was asked again after its {count} replies. Give it one more, or look at its prompts.",
    "ScriptedLLM 的 {count} 条回复用完之后又被调用了。请再加一条，或者查看它的 prompts。",
)
CALL_FAILED = Text(
    "called {call}, but it failed or was refused", "调用了 {call}，但失败了或者被拒绝了"
)
NO_FILE = Text("handed over no file {name}", "没有交出文件 {name}")
FILE_LACKS = Text("{name} lacks {fact}", "{name} 里缺少 {fact}")
NO_ORIGIN = Text("no passage was found for {figures}", "{figures} 没有找到出处")
BAD_PAGES = Text(
    "{name} must be a JSON object that gives the text of each address",
    "{name} 必须是一个 JSON 对象，写明每个网址的内容",
)
# By the type of pydantic's error.
IN_CHINESE = {
    "json_invalid": "不是合法的 JSON",
    "missing": "是必填的字段",
    "extra_forbidden": "不是任务里可以有的字段",
    "literal_error": "只能是 ",
    "": "的类型或长度不对",
}
