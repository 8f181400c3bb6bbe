"""Hints for each exercise, from a nudge to nearly the answer."""

from first_agent.support.language import Text

HINTS = {
    "01": (
        Text("You need one list, made before a `for _ in range(max_steps)` loop, and only ever appended to.", "只需要一个列表：在 for _ in range(max_steps) 循环之前创建，之后只往里追加。"),
        Text("Print each prompt. The second must be the first, plus step.text, plus a line that starts with 'Observation: '.", "把每次的提示词打印出来。第二次应当等于第一次，加上 step.text，再加一行以 'Observation: ' 开头的内容。"),
        Text("After appending step.text there are three cases: return step.answer; append step.problem; or loop over step.actions and append what run_tool returns.", "追加 step.text 之后有三种情况：返回 step.answer；追加 step.problem；或者遍历 step.actions，追加 run_tool 的返回值。"),
    ),
    "02": (
        Text("The model sees only self.prompt_history, joined. The screen is not part of that.", "模型只能看到拼接后的 self.prompt_history，屏幕上的内容不算。"),
        Text("Append one string to self.prompt_history: 'Observation: ' followed by str(observation).", "往 self.prompt_history 追加一个字符串：'Observation: ' 加上 str(observation)。"),
    ),
    "03": (
        Text("Try print(ast.dump(ast.parse('1 + 2 * 3', mode='eval').body)). Parsing runs nothing.", "试试 print(ast.dump(ast.parse('1 + 2 * 3', mode='eval').body))。解析不会执行任何代码。"),
        Text("Write a function that calls itself on three kinds of node: ast.Constant (numbers only), ast.UnaryOp and ast.BinOp. Raise ToolError for any other.", "写一个递归函数，处理三种节点：ast.Constant（只接受数字）、ast.UnaryOp 和 ast.BinOp。其他节点一律抛出 ToolError。"),
        Text("Map ast.Add to operator.add, and so on, and look up type(node.op). Then add the docstring, and TOOLS['calculator'] = calculator.", "用字典把 ast.Add 对应到 operator.add 等，再用 type(node.op) 查找。最后别忘了文档字符串和 TOOLS['calculator'] = calculator。"),
    ),
    "04": (
        Text("Each thing that parse must cope with is also a way to break naive_parse.", "parse 需要处理的每一种情况，几乎都能用来弄坏 naive_parse。"),
        Text("Use small patterns: one for the label, one for a name=value pair, and one for a call made of pairs. re.search gives None when nothing matches.", "分成几个小的正则：一个找标签，一个匹配 名字=值，一个匹配由若干参数组成的调用。没有匹配时 re.search 返回 None。"),
        Text("A value is \"[^\"]*\" or '[^']*'. If the call is a name, a bracket, repeated pairs and a bracket, then a bracket inside a value cannot end it.", "一个值是 \"[^\"]*\" 或 '[^']*'。把调用写成“名字、左括号、重复的参数、右括号”，值里面的括号就不会提前结束它。"),
    ),
    "05": (
        Text("Call self.sdk.chat with both keywords, and print what comes back. The whole prompt is one turn.", "用两个关键字参数调用 self.sdk.chat，把返回值打印出来看看。整个 prompt 就是一个 turn。"),
        Text("''.join the text of the parts whose kind is 'reply'. Around the call: except VendorDown as error: raise ModelError(str(error)).", "用 ''.join 拼接 kind 为 'reply' 的各段 text。再用 except VendorDown as error: raise ModelError(str(error)) 包住调用。"),
    ),
    "06": (
        Text("self.facts outlives each agent. The system prompt is how it gets to the next one.", "self.facts 比每个智能体活得更久。系统提示词是把它交给下一个智能体的通道。"),
        Text("In remember, set self.facts[topic]. In briefing, join a line for each of self.facts.items().", "在 remember 里给 self.facts[topic] 赋值。在 briefing 里为 self.facts.items() 的每一项生成一行并拼接。"),
    ),
    "07": (
        Text("The model cannot see `stock`. What check_tickets returns is all that it learns.", "模型看不到 stock，它只知道 check_tickets 返回的内容。"),
        Text("List the names in stock.items() whose count is above 0, and add them to the message. The list may be empty.", "从 stock.items() 里挑出数量大于 0 的名字，加到返回的文字后面。注意这个列表可能是空的。"),
    ),
    "08": (
        Text("self.rejections lasts from one talk() to the next. Add one to it or set it to 0 each time.", "self.rejections 会在多次 talk() 之间保留。每次要么加一，要么归零。"),
        Text("When it reaches 3: self.agent.prompt_history.append(NEW_STRATEGY), and set it to 0.", "等于 3 时：self.agent.prompt_history.append(NEW_STRATEGY)，再把它归零。"),
    ),
    "09": (
        Text("The agent calls approve only for a tool that is marked. Put @needs_approval on the line above `def book_tickets`.", "只有带标记的工具才会触发 approve。把 @needs_approval 写在 def book_tickets 的上一行。"),
        Text("str(action) shows every argument. Compare the whole answer, lower-cased: 'yes is too dear' is not a yes.", "str(action) 会显示全部参数。请把整个回答转成小写再比较：'yes is too dear' 并不是同意。"),
    ),
    "10": (
        Text("First put the entries in groups: a new group starts at each entry that does not start with 'Observation:'.", "先把条目分组：每遇到一条不以 'Observation:' 开头的条目，就开始新的一组。"),
        Text("Find the last group that is a request. While the joined text is too long, remove the oldest group that is not that one.", "找到最后一个请求所在的组。只要拼接后的文本还太长，就删掉除它以外最早的一组。"),
    ),
    "11": (
        Text("Run `first-agent demo --show-prompt` to see what a history looks like.", "运行 first-agent demo --show-prompt，看看历史长什么样。"),
        Text("End the history with a line such as 'Observation: Bath now: 7°C, Fog.', and put the same 7°C inside the reply's Finish[...].", "让历史以 'Observation: 大理当前天气：晴，气温7摄氏度' 这样的一行结尾，再把同样的 7摄氏度 写进回复的 Finish[...] 里。"),
    ),
    "12": (
        Text("A dataclass field is a line such as `city: str`. run_typed shows the model those lines, and returns the Reading.", "dataclass 的字段就是 city: str 这样的一行。run_typed 会把这些字段告诉模型，并返回 Reading。"),
        Text("Put the call in try, and return None under `except NoAnswer:`.", "把调用放进 try，在 except NoAnswer: 下面返回 None。"),
    ),
    "13": (
        Text("Pass as_tool the function itself, make_agent, without calling it. Put what it returns in the manager's list.", "传给 as_tool 的是函数 make_agent 本身，不要调用它。再把返回值放进经理的工具列表。"),
        Text("The description must say 'weather', and make_agent must build the Agent inside itself, with weather_tools.", "描述里要有“天气”，Agent 要在 make_agent 内部用 weather_tools 新建。"),
    ),
    "14": (
        Text("response = requests.post(url, headers={...}, json={...}). Print response.json() to see all that comes back.", "response = requests.post(url, headers={...}, json={...})。把 response.json() 打印出来，看看返回了什么。"),
        Text("Keep one list. It starts with the system message. Append each question before you post, and each answer after.", "只用一个列表，第一项是 system 消息。发请求前追加问题，收到回复后追加回答。"),
        Text("Add up total_tokens, and call response.raise_for_status() before you read the reply.", "把每次的 total_tokens 累加起来；读取回复之前先调用 response.raise_for_status()。"),
    ),
    "15": (
        Text("It is the loop of exercise 01: post, and return message['content'] if message.get('tool_calls') is empty.", "这就是第 01 题的循环：先 post，如果 message.get('tool_calls') 为空，就返回 message['content']。"),
        Text("Append the message once, then one tool message for each call: run_tool(name, json.loads(arguments), tools).", "模型的消息只追加一次，然后每个调用追加一条 tool 消息：run_tool(name, json.loads(arguments), tools)。"),
        Text("Put it all in `for _ in range(max_steps)`, with `return None` after it.", "把这些都放进 for _ in range(max_steps)，循环之后 return None。"),
    ),
    "16": (
        Text("Print llm.generate(task, PLANNER), and look at which lines are steps.", "把 llm.generate(task, PLANNER) 打印出来，看看哪些行才是步骤。"),
        Text("A step is a line that starts with digits and one of . ) 、 so use re.findall with ^ and re.MULTILINE.", "步骤是以数字加 . ) 、 之一开头的行，可以用 re.findall 配合 ^ 和 re.MULTILINE。"),
        Text("Make the Agent once, before the loop. Its prompt_history then holds the earlier results.", "在循环之前只创建一个 Agent，它的 prompt_history 里就会留着前面的结果。"),
    ),
    "17": (
        Text("The model remembers nothing: each prompt must hold the task and the draft, and the writer's the criticism too. Compare the criticism with ==.", "模型没有记忆：每次的提示词都要带上任务和稿子，给 WRITER 的还要带上点评。判断点评请用 ==。"),
        Text("Loop over range(max_rounds): criticise, break if approved, revise.", "按 range(max_rounds) 循环：点评，通过就 break，否则修改。"),
        Text("Keep the draft from before the revision, and break if the new one equals it.", "留住修改前的稿子，新稿和它相同就 break。"),
    ),
    "18": (
        Text("Score a paragraph by len(words(question) & words(paragraph)), where words gives a set, less COMMON_WORDS. Send only the best.", "用 len(words(question) & words(paragraph)) 给每段打分，words 返回去掉 COMMON_WORDS 之后的集合。只发送得分最高的。"),
        Text("For Chinese, add text[i : i + 2] for each place where both characters are Chinese.", "处理中文时，凡是相邻两个字都是汉字，就把 text[i : i + 2] 加进集合。"),
        Text("Drop the paragraphs that score 0. If none is left, return None before calling the model.", "去掉得 0 分的段落；一段都不剩时，不调用模型，直接返回 None。"),
    ),
    "19": (
        Text("The extra kilograms are max(math.ceil(kilograms - 2), 0). Do not print in a server: its output is the protocol.", "超出的千克数是 max(math.ceil(kilograms - 2), 0)。服务里不要 print，它的标准输出是协议专用的。"),
        Text("The tool needs a docstring, and each question one number. Work out each price by hand.", "工具要有文档字符串，每个问题里只写一个数字。每个价格都请自己算一遍。"),
        Text("Test the edges: exactly 2 kg, just over it, and a heavy parcel.", "测一测边界：正好 2 千克、刚超过 2 千克，以及一个很重的包裹。"),
    ),
    "20": (
        Text("Make two agents inside write_report, each with name=..., and call run on each in turn.", "在 write_report 里创建两个智能体，各自写上 name=...，再依次调用 run。"),
        Text("run gives a Result. Its .answer is the text to pass to the writer's run.", "run 返回的是 Result，它的 .answer 才是要传给 writer 的文字。"),
        Text("Return ToolResult(the writer's answer, is_answer=True). Without is_answer, the boss has to write the report again.", "返回 ToolResult(writer 的回答, is_answer=True)。不写 is_answer，上级就得把报告重写一遍。"),
    ),
}  # fmt: skip
