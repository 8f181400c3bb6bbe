"""Tools that touch the user's computer. Approval is the safeguard: this is not a sandbox."""

import os
import re
import sys
from collections.abc import Mapping
from pathlib import Path

from first_agent.events import Tool
from first_agent.functions.marks import mark, needs_approval, read_only
from first_agent.support.errors import ToolError, UsageError
from first_agent.support.files import read_text, replace_text
from first_agent.toolsets import messages as say
from first_agent.toolsets.shell import SHELL, SYSTEM, run_command

# prod.env, .env.local and an editor's .env~; Windows also opens ".env." and ".env::$DATA" as .env.
_DOTENV = re.compile(r"(?!.*\.example$).*\.env(?:rc)?(?![a-z]).*", re.IGNORECASE)


def computer_tools(folder: Path, environment: Mapping[str, str], seconds: float) -> dict[str, Tool]:
    root = folder.resolve()

    def inside(path: str) -> Path:
        if sys.platform == "win32" and _names_a_stream(path):
            raise ToolError(say.NO_COLON(path=path))
        target = (root / os.path.expanduser(path)).resolve()
        if not target.is_relative_to(root):
            raise ToolError(say.OUTSIDE(path=path))
        named = (*Path(path).parts[-1:], *target.relative_to(root).parts)
        is_linked = target.exists() and (root / ".env").exists() and target.samefile(root / ".env")
        if is_linked or any(_DOTENV.fullmatch(part) for part in named):
            raise ToolError(say.SECRET_FILE(path=path))
        if target.exists() and not target.is_file():
            raise ToolError(say.NOT_A_FILE(path=path))
        return target

    @needs_approval
    def execute_bash(command: str) -> str:
        return run_command(command, root, environment, seconds)

    @read_only
    def read_file(path: str) -> str:
        """Read a text file in the working directory.

        中文：读取工作目录里的一个文本文件。
        """
        try:
            return read_text(inside(path)) or say.EMPTY_FILE()
        except UsageError as error:
            raise ToolError(str(error)) from None

    @needs_approval
    def write_file(path: str, content: str) -> str:
        """Create or replace a text file in the working directory.

        中文：在工作目录里新建或覆盖一个文本文件。
        """
        replace_text(inside(path), content)
        return say.WROTE(count=len(content), path=path)

    execute_bash.__doc__ = (
        f"Run a command with {SHELL} on {SYSTEM}, in the working directory.\n\n"
        f"中文：在工作目录里用 {SHELL} 运行一条命令，系统是 {SYSTEM}。"
    )
    mark(execute_bash, gives_up_after=lambda: seconds)
    return {"execute_bash": execute_bash, "read_file": read_file, "write_file": write_file}


def _names_a_stream(path: str) -> bool:
    """NTFS takes notes:b.txt for a hidden part of the file "notes". Only C:\\ may have a colon."""
    return ":" in re.sub(r"\A[A-Za-z]:[\\/]", "", path)
