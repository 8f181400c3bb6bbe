"""The words of a calculated origin."""

from first_agent.support.language import Text

EQUALS = Text("equals {sum}", "等于 {sum}")
LENGTH = Text("the length of a list", "一个列表的长度")
THIS_YEAR = Text("this year", "今年")
