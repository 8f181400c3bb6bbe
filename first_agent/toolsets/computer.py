"""Tools that touch the user's computer. Approval is the safeguard: this is not a sandbox."""

from collections.abc import Mapping
from pathlib import Path

from first_agent.events import Tool
from first_agent.functions.marks import mark, needs_approval
from first_agent.toolsets.files import Folder, tools_in_folder
from first_agent.toolsets.shell import SHELL, SYSTEM, run_command


def computer_tools(folder: Path, environment: Mapping[str, str], seconds: float) -> dict[str, Tool]:
    home = Folder(folder, writes_hidden=True)  # work on code needs files such as .gitignore
    files = tools_in_folder(home)

    @needs_approval
    def execute_bash(command: str) -> str:
        return run_command(command, home.root, environment, seconds)

    execute_bash.__doc__ = (
        f"Run a command with {SHELL} on {SYSTEM}, in the working directory.\n\n"
        f"中文：在工作目录里用 {SHELL} 运行一条命令，系统是 {SYSTEM}。"
    )
    mark(execute_bash, gives_up_after=lambda: seconds)
    return {"execute_bash": execute_bash} | {x: files[x] for x in ("read_file", "write_file")}
