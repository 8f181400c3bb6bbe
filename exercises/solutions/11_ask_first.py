"""11. Ask before booking: one solution / 订票之前先问用户：参考答案

Why does the program ask, when the prompt could tell the model to ask?
A model may skip the question, or ask about two tickets and then book twenty. The program stands
between the call and the tool, so it always asks, and it shows the very arguments that will be used.

在提示词里要求模型先询问不就行了，为什么要由程序来问？
模型可能忘了问，也可能问的是 2 张、订的却是 20 张。程序守在调用和工具之间，每次都会问，给用户看的
也正是即将使用的参数。
"""

from collections.abc import Callable

from _kit import Action, Booker, say, watch

from first_agent import Agent, needs_approval


def make_agent(bookings: list[tuple[str, int]], ask_user: Callable[[str], str]) -> Agent:
    # >>> Write here / 在这里写
    @needs_approval
    def book_tickets(sight: str, count: int) -> str:
        """Buy tickets. / 购买门票。"""
        bookings.append((sight, count))
        return say(f"Booked {count} for {sight}.", f"已订 {count} 张{sight}的门票。")

    def approve(action: Action) -> bool | str:
        answer = ask_user(say("Allow ", "是否允许 ") + f"{action}? (y/n) ").strip()
        return answer.lower() in ("y", "yes") or answer

    # <<< End / 到这里为止

    return Agent(Booker(), {"book_tickets": book_tickets}, approve=approve)


if __name__ == "__main__":
    watch(make_agent([], input), say("Book 2 tickets for the Zoo.", "请订 2 张动物园的门票。"))
