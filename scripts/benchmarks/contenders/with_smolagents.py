from smolagents import OpenAIServerModel, ToolCallingAgent, tool
from travel import QUESTION, URL, get_attraction, get_weather

model = OpenAIServerModel("loopback", api_base=URL, api_key="none")
agent = ToolCallingAgent([tool(get_weather), tool(get_attraction)], model, verbosity_level=-1)
print(agent.run(QUESTION))
