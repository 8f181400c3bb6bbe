from langchain.agents import create_agent
from langchain_openai import ChatOpenAI
from travel import QUESTION, URL, get_attraction, get_weather

model = ChatOpenAI(model="loopback", base_url=URL, api_key="none")
state = create_agent(model, [get_weather, get_attraction]).invoke({"messages": [QUESTION]})
print(state["messages"][-1].content)
