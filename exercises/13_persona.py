"""13. Change the prompt, and measure it / 修改提示词，并测量效果

A change to a prompt can help one question and harm five others. If you try only one, you cannot
tell a real gain from luck. Hello-Agents treats prompts and examples in section 3.2.1, and
evaluation in chapter 12.
Think about afterwards: your change gains on these tasks. What does that say about other tasks?

The simulated model here acts like a small real one: it takes its name from the persona, and it
reports a temperature only if a worked example does. Running this file scores "before" and
"after" on the tasks of `first-agent eval`.
1. Start PERSONA with "You are NAME." and a name of your own.
2. Add to EXAMPLES a (history, reply) pair. The history holds a request, an Action and an
   Observation with a temperature; the reply is a Finish that gives that temperature.
With a real model: save the persona as persona.txt, then `first-agent eval --vs system=persona.txt`.

改一句提示词，可能救了一个问题，却弄坏另外五个。只试一个问题，就分不清是真有提升还是碰巧。
《Hello-Agents》在 3.2.1 节介绍提示词和示例，在第十二章介绍评估。
做完想一想：你的修改在这些任务上得分更高了，这能说明它在别的任务上也更好吗？

这里的模拟模型很像真实的小模型：它从角色设定（系统提示词开头说明“你是谁”的那段话）里得知自己的
名字，而且只有示例里报了温度，它才会报温度。
运行本文件，会用 first-agent eval 的任务给“修改前”和“修改后”打分。
1. 让 PERSONA 以“你是某某。”开头，名字由你来起。
2. 在 EXAMPLES 里加一对 (历史, 回复)。历史包含请求、Action 和带温度的 Observation；
   回复是一个写出这个温度的 Finish。
如果有真实模型：把角色设定存成 persona.txt，再运行 first-agent eval --vs system=persona.txt。

Watch / 运行:  python exercises/13_persona.py
Check / 检查:  python scripts/check_exercises.py 13
Hints / 提示:  python scripts/check_exercises.py 13 --hint
"""

from _kit import Mimic, Tools, before_and_after, say

from first_agent import Agent

# >>> Write here / 在这里写
PERSONA = say("Help with travel.", "请帮忙安排旅行。")
EXAMPLES = [
    (
        say("User request: Thanks!", "用户请求: 谢谢！"),
        say("Action: Finish[You are welcome.]", "Action: Finish[不客气。]"),
    ),
]
# <<< End / 到这里为止


def make_agent(tools: Tools) -> Agent:
    return Agent(Mimic(), tools, system_prompt=PERSONA, examples=lambda _: EXAMPLES)


if __name__ == "__main__":
    before_and_after(make_agent)
