from pydantic_ai import Agent
from pydantic_ai.models.openai import OpenAIChatModel
from pydantic_ai.providers.openai import OpenAIProvider
from travel import QUESTION, URL, get_attraction, get_weather

model = OpenAIChatModel("loopback", provider=OpenAIProvider(base_url=URL, api_key="none"))
print(Agent(model, tools=[get_weather, get_attraction]).run_sync(QUESTION).output)
