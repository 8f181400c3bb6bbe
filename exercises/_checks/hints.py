"""The exercises in their order, each with a hint for every fault that its check can name."""

from first_agent.support.language import Text

# These come first when a fault is not particular to the exercise.
GENERAL = {
    "crash": Text("The first line above says what went wrong, and on which line of your file. Print the values that line uses, and run the file itself.", "上面的第一行写明了出的是什么错、在文件的第几行。把那一行用到的值打印出来，再直接运行这个文件看看。"),
    "colon": Text("Switch your keyboard to English, and type that colon again.", "把输入法切换到英文，重新输入那个冒号。"),
    "endless": Text("Look at each loop, and ask what changes in a round so that it can end. A `for` over a range always ends.", "逐个检查循环：每转一圈，是什么变了，使它最终能够结束？遍历 range 的 for 循环一定会结束。"),
}  # fmt: skip

HINTS = {
    "call_by_hand": {
        "post": Text("Start with response = requests.post(url, headers={...}, json={...}), and print response.json(). If the server refuses, that says why.", "先写出 response = requests.post(url, headers={...}, json={...})，再把 response.json() 打印出来。如果请求被拒绝，里面会写明原因。"),
        "each": Text("Post once for each question, and collect the text of each reply in a list. Return only after the loop.", "每个问题发一次请求，把每次回复的文字收进一个列表，等循环结束再返回。"),
        "history": Text("Keep one list of messages, which starts with the system message. Append each question before you post, and each answer after.", "只用一个消息列表，第一项是 system 消息。发请求前追加问题，收到回复后追加回答。"),
        "tokens": Text("total_tokens is the cost of one request. Add them up with +=.", "total_tokens 只是一次请求的用量，请用 += 把它们累加起来。"),
        "refusal": Text("requests raises nothing for a 401 unless you ask. Call response.raise_for_status() before you read the reply, and do not catch it.", "遇到 401，requests 不会自己抛出异常。读取回复之前先调用 response.raise_for_status()，并且不要捕获它。"),
    },
    "loop": {
        "list": Text("Make one list, whose first entry is 'User request: ' + question. Then call the model inside `for _ in range(max_steps)`.", "先建一个列表，第一项是 '用户请求: ' + question。然后在 for _ in range(max_steps) 里调用模型。"),
        "tool_list": Text("The model cannot see your functions. For each of tools.items(), tool_list needs a line f'- {name}{inspect.signature(tool)}: {tool.__doc__}'. Send system_prompt with each call.", "模型看不见你的函数。tool_list 要为 tools.items() 的每一项生成一行 f'- {name}{inspect.signature(tool)}: {tool.__doc__}'，每次调用模型都要带上 system_prompt。"),
        "join": Text("The model takes one string, not a list. Give it '\\n'.join(your list), so that each entry starts a line.", "模型接收的是一个字符串，不是列表。请传入 '\\n'.join(你的列表)，让每一项各起一行。"),
        "too_soon": Text("A return inside the loop ends it in its first round. Return there only if step.answer is not None, and put `return None` after the loop, level with `for`.", "写在循环里的 return 会让它第一轮就结束。只有 step.answer 不是 None 时才在循环里返回；return None 要放在循环之后，和 for 对齐。"),
        "step": Text("The model must see what it did. Append step.text in every round, to a list that was made before the loop.", "模型需要看到自己做过什么。每一轮都要追加 step.text，而且列表要在循环之前创建。"),
        "observe": Text("Append what run_tool returns, with 'Observation: ' in front of it.", "把 run_tool 的返回值追加进列表，前面加上 'Observation: '。"),
        "tools": Text("run_tool takes the tools as its third argument. Without it, it uses the built-in ones.", "run_tool 的第三个参数是 tools。不传的话，它用的是内置工具。"),
        "answer": Text("When step.answer is not None, return step.answer itself, not the step or the reply.", "step.answer 不是 None 时，返回的应当是 step.answer 本身，而不是 step 或整条回复。"),
        "actions": Text("step.actions is a list. Loop over it, and append an Observation for each.", "step.actions 是一个列表。请遍历它，每一项都追加一条 Observation。"),
        "problem": Text("A reply that cannot be read has a step.problem and no actions. Append it as an Observation, and let the loop go on.", "读不懂的回复没有 actions，只有 step.problem。把它作为 Observation 追加进去，让循环继续。"),
        "limit": Text("Call the model once in each round of `for _ in range(max_steps)`, and return None after it.", "在 for _ in range(max_steps) 的每一轮里调用一次模型，循环结束后返回 None。"),
    },
    "forgetful": {
        "history": Text("The model sees only self.prompt_history, joined. The screen is not part of that, so append the result to the list.", "模型只能看到拼接后的 self.prompt_history，屏幕上的内容不算。请把结果追加到这个列表里。"),
        "text": Text("observation is an object, and the history holds only strings. An f-string makes text of it: f'Observation: {observation}'.", "observation 是一个对象，而历史里只能放字符串。用 f-string 把它变成文字：f'Observation: {observation}'。"),
        "label": Text("The result is there, but the model cannot tell what it is. Start the entry with 'Observation: ', with one space after the colon.", "结果已经放进去了，但模型认不出它是什么。这一项要以 'Observation: ' 开头，冒号后面有一个空格。"),
    },
    "calculator": {
        "tree": Text("Try print(ast.dump(ast.parse('1 + 2 * 3', mode='eval').body)). Parsing runs nothing, and gives you a tree to work out yourself.", "试试 print(ast.dump(ast.parse('1 + 2 * 3', mode='eval').body))。解析不会执行任何代码，它给出一棵树，由你自己来求值。"),
        "offer": Text("The model knows a tool only by its entry and its docstring. Write a docstring, and then TOOLS['calculator'] = calculator.", "模型只能通过 TOOLS 里的条目和文档字符串来认识工具。请写上文档字符串，再加一行 TOOLS['calculator'] = calculator。"),
        "operators": Text("Write a function that calls itself. An ast.Constant gives its value. For an ast.BinOp, look up type(node.op) in a dict such as {ast.Add: operator.add, ast.Div: operator.truediv}. Return the bare number.", "写一个递归函数：遇到 ast.Constant 就返回它的值；遇到 ast.BinOp，就用 type(node.op) 查 {ast.Add: operator.add, ast.Div: operator.truediv} 这样的字典。只返回数值。"),
        "minus": Text("A minus in front of a value is a third kind of node: ast.UnaryOp, whose op is ast.USub.", "写在数值前面的负号是第三种节点：ast.UnaryOp，它的 op 是 ast.USub。"),
        "refuse": Text("Accept only what you have listed, and raise ToolError for the rest; do not return a message. A string is an ast.Constant too, so check that the value is a number.", "只接受你明确列出的节点，其余一律抛出 ToolError，而不是返回一句提示。字符串也是 ast.Constant，所以还要检查它的值是不是数字。"),
    },
    "parser": {
        "breakers": Text("Each thing that parse must cope with is also a way to break naive_parse. Start from a good reply, and change one thing.", "parse 需要处理的每一种情况，几乎都能用来弄坏 naive_parse。拿一条正常的回复，每次只改一处。"),
        "label": Text("Find the label with a small pattern of its own. [:：] matches either colon, and \\** matches any stars around the word.", "单独用一个小的正则来找标签：[:：] 能匹配两种冒号，\\** 能匹配前后的星号。"),
        "values": Text("A pair is a name, \\s*=\\s*, and then \"[^\"]*\" or '[^']*'. If a call is a bracket, repeated pairs and a bracket, then a bracket inside a value cannot end it.", "一个参数由名字、\\s*=\\s* 和值组成，值是 \"[^\"]*\" 或 '[^']*'。把调用写成“左括号、重复的参数、右括号”，值里面的括号就不会提前结束它。"),
        "first": Text("Only the first call is real. Stop at its closing bracket, and look for pairs only inside it.", "只有第一个调用是真的。读到它的右括号就停下，参数也只在这对括号里找。"),
        "no_call": Text("re.search gives None when nothing matches. Test for that, and return None unless the call has its closing bracket.", "没有匹配时，re.search 返回 None。请先判断这一点；调用缺少右括号时也要返回 None。"),
        "own": Text("One of your breakers uses a form that parse does not know yet. Teach parse that form, or choose another breaker.", "BREAKERS 里有一条用了 parse 还不认识的写法。可以让 parse 支持它，也可以换一条。"),
    },
    "http_tool": {
        "ask": Text("Start with response = requests.get(url, params={'city': city}), and print response.json().", "先写出 response = requests.get(url, params={'city': city})，再把 response.json() 打印出来。"),
        "params": Text("In an address, & and # have meanings of their own. Pass params={'city': city}, and requests escapes them.", "在网址里，& 和 # 有特殊的含义。改用 params={'city': city}，requests 会替你转义。"),
        "short": Text("Take response.json()['current'], and write the city, its celsius and its sky into one f-string.", "取出 response.json()['current']，把城市和其中的 celsius、sky 写进一个 f 字符串。"),
        "status": Text("requests raises nothing for a 503. Look at response.status_code, and put it in a ToolError.", "遇到 503，requests 不会自己抛出异常。请检查 response.status_code，并把它写进 ToolError。"),
        "timeout": Text("Pass timeout=TIMEOUT. Catch requests.RequestException, and raise ToolError with a short reason.", "传入 timeout=TIMEOUT。捕获 requests.RequestException，再抛出 ToolError，简短地说明原因。"),
    },
    "tool_calls": {
        "loop": Text("It is the loop that you wrote before. Post in each round, and return message['content'] only when message.get('tool_calls') is empty.", "这就是你之前写过的那个循环。每一轮 post 一次，只有 message.get('tool_calls') 为空时才返回 message['content']。"),
        "messages": Text("Append the model's message once, as it is. After it, append one tool message for each call, with that call's id.", "先把模型的消息原样追加一次，然后为每个调用追加一条 tool 消息，并带上那个调用的 id。"),
        "arguments": Text("The arguments are JSON text, so call run_tool(name, json.loads(arguments), tools).", "arguments 是 JSON 文本，所以要写成 run_tool(name, json.loads(arguments), tools)。"),
        "limit": Text("Put it all in `for _ in range(max_steps)`, with `return None` after it.", "把这些都放进 for _ in range(max_steps)，循环之后 return None。"),
    },
    "memory": {
        "store": Text("self.facts belongs to this traveller, and outlives each agent. In remember, set self.facts[topic].", "self.facts 属于这位旅行者，换了智能体它也还在。请在 remember 里给 self.facts[topic] 赋值。"),
        "briefing": Text("The facts are stored, but the model reads only text. Join a line f'{topic}: {value}' for each of self.facts.items().", "事实已经存下了，但模型只读得懂文字。请为 self.facts.items() 的每一项生成一行 f'{topic}: {value}'，再拼接起来。"),
        "replace": Text("People change their minds. Assign self.facts[topic] = value every time, so that the old value is gone.", "人是会改主意的。每次都直接赋值 self.facts[topic] = value，旧的值就不会留下。"),
    },
    "sold_out": {
        "way_on": Text("The model cannot see `stock`. What check_tickets returns is all that it learns, so name the other sights there.", "模型看不到 stock，它只知道 check_tickets 返回的内容，所以其他景点要写在返回值里。"),
        "words": Text("Say first what happened, with the words 'sold out', and then what else there is.", "先用“售罄”说明发生了什么，再写还有哪些选择。"),
        "in_stock": Text("From stock.items(), keep only the names whose count is above 0.", "从 stock.items() 里只挑出数量大于 0 的名字。"),
        "none_left": Text("The list of other sights may be empty. Join it, and do not take its first item.", "备选列表可能是空的。请用 join 拼接，不要直接取第一项。"),
    },
    "table_query": {
        "rows": Text("Keep cursor = db.execute(sql). The names are [c[0] for c in cursor.description], and the rows are cursor.fetchall(). Join them with line breaks.", "先写 cursor = db.execute(sql)。列名是 [c[0] for c in cursor.description]，记录是 cursor.fetchall()。用换行把它们拼起来。"),
        "most": Text("Show rows[:20], and add a line with len(rows). Without it, the model takes 20 rows for the whole result.", "只显示 rows[:20]，再加一行写出 len(rows)。否则模型会以为结果只有这 20 行。"),
        "describe": Text("The model reads only the docstring. Put orders(city, amount) in it.", "模型只读得到文档字符串。请在里面写上 orders(city, amount)。"),
        "read_only": Text("The model writes the SQL, so it could be a DELETE. Run db.execute('PRAGMA query_only = ON') before it.", "SQL 是模型写的，也可能是一条 DELETE。执行它之前，先执行 db.execute('PRAGMA query_only = ON')。"),
    },
    "ask_first": {
        "mark": Text("The agent calls approve only for a tool that is marked. Put @needs_approval on the line above `def book_tickets`.", "只有带标记的工具才会触发 approve。把 @needs_approval 写在 def book_tickets 的上一行。"),
        "ask": Text("Call ask_user once, and keep what it returns in a variable. str(action) shows every argument, so put it in the question.", "只调用一次 ask_user，把返回值存进变量。str(action) 会显示全部参数，可以把它写进问题里。"),
        "yes": Text("Compare the whole answer, lower-cased, with 'y' and 'yes', and then return True. 'yes is too dear' is not a yes.", "把整个回答转成小写，再和 'y'、'yes' 比较，相等才返回 True。'yes is too dear' 并不是同意。"),
        "reason": Text("For a no, return what the user typed, and not False. The model is then told why.", "用户不同意时，返回的应当是他输入的内容，而不是 False，这样模型才知道原因。"),
    },
    "trim_history": {
        "request": Text("Find the last entry for which is_request is true, and pass over it when you drop. The entries after it may still go.", "先找到最后一条 is_request 为真的条目，丢弃时跳过它。它后面的条目仍然可以丢。"),
        "groups": Text("Put the entries in groups, and drop a whole group at a time. A new group starts at each entry that does not start with 'Observation:'.", "先把条目分组，每次丢掉一整组。每遇到一条不以 'Observation:' 开头的条目，就开始新的一组。"),
        "size": Text("Drop the oldest first, and only while len('\\n'.join(entries)) > limit. The line breaks count, and exactly `limit` fits.", "从最早的开始丢，只在 len('\\n'.join(条目)) > limit 时才继续。换行符也算长度，正好等于 limit 是可以的。"),
    },
    "persona": {
        "name": Text("The very first words of PERSONA give the name, as in 'You are Compass.'", "PERSONA 的第一句就要给出名字，例如“你是小南。”"),
        "history": Text("Run `first-agent demo --show-prompt` to see what a history looks like. Give yours a line for the request and one for the Action, and end it with a line such as 'Observation: Bath now: 7°C, Fog.'", "运行 first-agent demo --show-prompt，看看历史长什么样。你写的历史要有一行请求、一行 Action，并以 'Observation: 大理当前天气：晴，气温7摄氏度' 这样的一行结尾。"),
        "figure": Text("The reply must be 'Action: Finish[...]', with the same temperature and unit as the Observation. Another figure would teach the model to make one up.", "回复要写成 'Action: Finish[...]'，里面的温度和单位要与 Observation 一致。写成别的数字，等于在教模型编造。"),
    },
    "typed_answer": {
        "read": Text("json.loads(text) gives a dict. Make the Reading from its 'city' and its 'celsius'.", "json.loads(text) 会得到一个字典，用其中的 'city' 和 'celsius' 构造 Reading。"),
        "refuse": Text("Valid JSON may still be a list, lack a field, or hold the wrong type. Test each with isinstance and .get, and raise ValueError.", "合法的 JSON 也可能是列表、缺少字段或者类型不对。用 isinstance 和 .get 逐项检查，不符合就抛出 ValueError。"),
        "again": Text("Loop three times. Under `except ValueError as error`, make str(error) a part of the next request.", "循环三次。在 except ValueError as error 下面，把 str(error) 写进下一次的请求。"),
        "give_up": Text("Use range(3), and return None after the loop. Stop at once if result.answer is None.", "用 range(3)，循环之后返回 None。result.answer 是 None 时要立刻停下。"),
        "form": Text("The model must be told which fields you want. The first request is question + FORM.", "要告诉模型你需要哪些字段：第一次的请求是 question + FORM。"),
    },
    "agent_as_tool": {
        "description": Text("The manager chooses a tool by its docstring, so that must say 'weather'.", "经理是看文档字符串来选工具的，所以里面要有“天气”。"),
        "tools": Text("Run Agent(FakeLLM(), weather_tools) on the request. That gives a Result: return its .answer.", "让 Agent(FakeLLM(), weather_tools) 处理请求。得到的是一个 Result，要返回的是它的 .answer。"),
        "new": Text("Build the Agent inside forecaster. One that is built outside keeps its history from call to call.", "Agent 要在 forecaster 内部新建。在外面建好的那个，会把历史带到下一次调用。"),
        "failure": Text("A run that fails raises nothing, and its .answer is None. Test for that, and raise ToolError(result.error).", "运行失败时不会抛出异常，只是 .answer 为 None。请判断这种情况，并抛出 ToolError(result.error)。"),
    },
    "plan_then_solve": {
        "plan": Text("Print llm.generate(task, PLANNER), and look at which lines are steps.", "把 llm.generate(task, PLANNER) 打印出来，看看哪些行才是步骤。"),
        "steps": Text("A step is a line that starts with digits and one of . ) 、 so use re.findall with ^ and re.MULTILINE, and run every one.", "步骤是以数字加 . ) 、 之一开头的行。可以用 re.findall 配合 ^ 和 re.MULTILINE 找出来，再逐个执行。"),
        "too_soon": Text("Only the first step ran. A return inside the loop ends it, so keep each answer in a variable, and return after the loop.", "只执行了第一步。写在循环里的 return 会让循环立刻结束；请把每一步的回答存进变量，等循环结束再返回。"),
        "one_agent": Text("Make the Agent once, before the loop. Its prompt_history then holds the earlier results.", "在循环之前只创建一个 Agent，它的 prompt_history 里就会留着前面的结果。"),
        "answer": Text("agent.run gives a Result. Return the .answer of the last one.", "agent.run 返回的是 Result。要返回的是最后一个 Result 的 .answer。"),
    },
    "reflect": {
        "rounds": Text("Write the first draft. Then loop over range(max_rounds): criticise once, break if approved, and revise. Return after the loop.", "先写出初稿，再按 range(max_rounds) 循环：点评一次，通过就 break，否则修改。循环结束后再返回。"),
        "prompts": Text("The model remembers nothing. Each prompt must hold the task and the draft, and the writer's must hold the criticism too.", "模型没有记忆：每次的提示词都要带上任务和稿子，给 WRITER 的还要带上点评。"),
        "approved": Text("Stop when the criticism == 'APPROVED', and only then. With `in`, 'Not APPROVED' would stop it too.", "只有点评 == 'APPROVED' 时才停下。如果用 in 来判断，“还不能 APPROVED”也会被当成通过。"),
        "latest": Text("Keep each revision in the same variable as the first draft, and return that, not the criticism.", "把每次修改的结果存回初稿所在的变量，最后返回它，而不是返回点评。"),
        "same": Text("Keep the draft from before the revision, and break if the new one equals it.", "留住修改前的稿子，新稿和它相同就 break。"),
    },
    "retrieval": {
        "score": Text("Score a paragraph by len(words(question) & words(paragraph)), where words gives a set, less COMMON_WORDS. Send only the best one or two.", "用 len(words(question) & words(paragraph)) 给每段打分，words 返回去掉 COMMON_WORDS 之后的集合。只发送得分最高的一两段。"),
        "punctuation": Text("split() leaves the question mark on 'studio?', which then matches nothing. Take the words with re.findall(r'[a-z0-9]+', text.lower()).", "split() 会把问号留在 'studio?' 上，这个词就匹配不到了。请用 re.findall(r'[a-z0-9]+', text.lower()) 来取词。"),
        "chinese": Text("For Chinese, add text[i : i + 2] to the words at each place where both characters are Chinese.", "处理中文时，凡是相邻两个字都是汉字，就把 text[i : i + 2] 加进集合。"),
        "file": Text("The model can name only a file that it was told of. Put file.name in front of each paragraph in the prompt.", "没告诉模型文件名，它就说不出来。请在提示词的每一段前面写上 file.name。"),
        "question": Text("The model has the notes, but does not know what was asked. End the prompt with the question.", "模型拿到了笔记，却不知道要回答什么。请把问题放在提示词的最后。"),
        "answer": Text("Put each paragraph and then the question on a line of its own, and return what llm.generate(prompt, READER) gives.", "每段笔记各占一行，最后一行是问题，然后返回 llm.generate(prompt, READER) 的结果。"),
        "no_match": Text("Drop the paragraphs that score 0. If none is left, return None before calling the model.", "去掉得 0 分的段落；一段都不剩时，不调用模型，直接返回 None。"),
    },
    "mcp_server": {
        "tool": Text("Define postage inside add_tools, under @server.tool(annotations=READ_ONLY), with a docstring. Do not print in a server: its output is the protocol.", "在 add_tools 里定义 postage，加上 @server.tool(annotations=READ_ONLY) 和文档字符串。服务里不要 print，它的标准输出是协议专用的。"),
        "price": Text("The extra kilograms are max(math.ceil(kilograms - 2), 0).", "超出的千克数是 max(math.ceil(kilograms - 2), 0)。"),
        "suite": Text("Give each question one number, and work out its price by hand.", "每个问题里只写一个数字，价格请自己算一遍。"),
        "edges": Text("Test the edges: exactly 2 kg, just over it, and a heavy parcel.", "测一测边界：正好 2 千克、刚超过 2 千克，以及一个很重的包裹。"),
    },
    "pipeline": {
        "stages": Text("Loop over the agents, and set text to the .answer of each run. Return it after the loop.", "遍历这些智能体，每次把 text 换成这次运行的 .answer，循环结束后再返回。"),
        "failure": Text("A run that fails has None as its answer, and the next agent would write from nothing. Raise ToolError, with agent.name in it.", "运行失败时回答是 None，下一个智能体就只能凭空去写。请抛出 ToolError，并写上 agent.name。"),
        "agents": Text("Make two agents, each with name=.... Only the researcher has weather_tools. Pass both to run_stages, in order.", "创建两个智能体，各自写上 name=...，只有 researcher 带 weather_tools。再按顺序把它们交给 run_stages。"),
        "report": Text("Return ToolResult(the report, is_answer=True). Without is_answer, the boss has to write the report again.", "返回 ToolResult(报告, is_answer=True)。不写 is_answer，上级就得把报告重写一遍。"),
    },
}  # fmt: skip
