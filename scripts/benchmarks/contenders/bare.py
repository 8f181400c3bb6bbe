"""The floor: three model calls and nothing else."""

import os

import requests

for _ in range(3):
    body = {"model": "loopback", "messages": [{"role": "user", "content": "What to see in Bern?"}]}
    response = requests.post(f"{os.environ['LLM_BASE_URL']}/chat/completions", json=body, timeout=9)
print(response.json()["choices"][0]["message"]["content"])
