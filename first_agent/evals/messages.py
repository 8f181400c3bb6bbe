"""What is said about a suite."""

from first_agent.core.language import Text

NOT_RUN = Text(
    "not run, as every task so far failed with: {why}",
    "没有运行，因为此前的任务都遇到了同一个错误：{why}",
)

BAD_TASK = Text(
    '{path}, line {line}: {why}. Each line is one task, such as {{"question": "Is it cold in Paris?", "cities": ["Paris"], "wants": ["now"]}}',
    '{path} 第 {line} 行：{why}。每行是一个任务，例如 {{"question": "巴黎冷吗？", "cities": ["巴黎"], "wants": ["now"]}}',
)
NO_TASKS = Text("{path} holds no task to run.", "{path} 里没有可以运行的任务。")
