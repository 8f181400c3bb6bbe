"""11. Ask before booking / 订票之前先问用户

Looking something up can be repeated, but a payment cannot be taken back. If nobody is asked, one
misread number spends the user's money. Hello-Agents comes nearest to this in section 9.5.1, where
it limits what a terminal tool may do.
Think about afterwards: why does the program ask, when the prompt could tell the model to ask?

This agent spends money without asking. Mark book_tickets with @needs_approval, and write approve.
It calls ask_user(question) once, with a question that shows the sight and the count (they are in
action.arguments). Return True only for "y" or "yes", in either case. Otherwise return what the
user typed, which the model is told as the reason.

查询错了可以重查，钱付出去却收不回来。如果不先问一声，模型看错一个数字就会花掉用户的钱。
《Hello-Agents》里最接近的内容在 9.5.1 节，那里限制了终端工具能做的事。
做完想一想：在提示词里要求模型先询问不就行了，为什么要由程序来问？

这个智能体不问一声就花钱。请给 book_tickets 加上 @needs_approval，并写好 approve。
它调用一次 ask_user(问题)，问题里要写明景点和张数（都在 action.arguments 里）。
只有回答是 "y" 或 "yes"（不分大小写）才返回 True；否则返回用户输入的内容，模型会把它当作拒绝的理由。

Watch / 运行:  python exercises/11_ask_first.py
Check / 检查:  python scripts/check_exercises.py 11
Hints / 提示:  python scripts/check_exercises.py 11 --hint
"""

from collections.abc import Callable

from _kit import Action, Booker, say, watch

from first_agent import Agent, needs_approval


def make_agent(bookings: list[tuple[str, int]], ask_user: Callable[[str], str]) -> Agent:
    # >>> Write here / 在这里写
    def book_tickets(sight: str, count: int) -> str:
        """Buy tickets. / 购买门票。"""
        bookings.append((sight, count))
        return say(f"Booked {count} for {sight}.", f"已订 {count} 张{sight}的门票。")

    def approve(action: Action) -> bool | str:
        return True

    # <<< End / 到这里为止

    return Agent(Booker(), {"book_tickets": book_tickets}, approve=approve)


if __name__ == "__main__":
    watch(make_agent([], input), say("Book 2 tickets for the Zoo.", "请订 2 张动物园的门票。"))
