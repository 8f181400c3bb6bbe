"""`web`: the chat in a browser, on 127.0.0.1 alone."""

import importlib.util
import shutil
import signal
import socket
import tempfile
import threading
import webbrowser
from argparse import Namespace
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlencode

from first_agent.cli import messages as say
from first_agent.cli.build import simulated_if_demo
from first_agent.cli.toolsets import served_tools
from first_agent.cli.wiring import settings_for
from first_agent.session.kept import folder_of
from first_agent.session.shipped import log_to_resume
from first_agent.support.errors import UsageError


def web(args: Namespace) -> bool:
    if not all(map(importlib.util.find_spec, ("starlette", "uvicorn"))):
        raise UsageError(say.WEB_MISSING())
    import uvicorn

    from first_agent.cli.project import LoadedProject
    from first_agent.web.app import Site
    from first_agent.web.conversations import Conversations

    settings = settings_for(args)
    try:
        if not args.demo:
            settings.endpoint()
    except UsageError as error:
        raise UsageError(f"{error}\n{say.WEB_DEMO()}") from None
    with ExitStack() as held:
        held.enter_context(simulated_if_demo(args))
        project = LoadedProject(args, held.enter_context(served_tools(args, settings)))
        home = settings.home()
        log = args.resume and log_to_resume(home, args.resume, not args.no_save)
        if args.no_save:  # the page works from logs, so they go to a folder that ends with it
            home = Path(held.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
            if log and folder_of(log).is_dir():
                shutil.copytree(folder_of(log), folder_of(home / log.name))
            log = log and shutil.copyfile(log, home / log.name)
        talks = Conversations(home, project)
        talks.elsewhere = {log.stem: log} if log else {}
        try:
            listening = held.enter_context(socket.create_server(("127.0.0.1", args.port)))
        except (OSError, OverflowError) as error:
            raise UsageError(say.PORT_TAKEN(port=args.port, why=error)) from None
        port = listening.getsockname()[1]
        site = Site(talks, port, args.lang, say.SIMULATED_NOTE if args.demo else None)
        fields = {"token": site.token} | ({"c": log.stem} if log else {})
        address = f"http://127.0.0.1:{port}/?{urlencode(fields)}"
        config = uvicorn.Config(site.app, log_level="critical", timeout_graceful_shutdown=1)
        server = uvicorn.Server(config)
        for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):  # by default these skip all cleaning up
            if number := getattr(signal, name, None):
                signal.signal(number, lambda *_: setattr(server, "should_exit", True))
        print(say.WEB_ADDRESS(), address, sep="\n", flush=True)
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        server.run([listening])
    return True
