"""`simulate studio`"""

import logging
import multiprocessing
import secrets
import socket
import webbrowser
from threading import Thread

import click

from fairdeal.cli import terminal
from simulator.errors import BadInput
from simulator.runs.threads import exit_if_busy


@click.command()
@click.option(
    "--port", metavar="N", type=click.IntRange(0, 65535), default=0, help="Default: any that is free."
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def command(port: int, no_browser: bool) -> None:
    """Ask questions and play games in a browser.

    The page is served to this machine alone. It works on ./runs/, and offers the games in this folder.
    """
    import waitress

    from fairdeal.studio.app import MAX_REQUEST_BYTES, create_app
    from fairdeal.studio.guards import LOOPBACK, Guard

    try:
        listener = socket.create_server((LOOPBACK, port))
    except OSError:
        raise BadInput(f"Port {port} is taken, or not allowed. Name another, or leave out --port.") from None
    guard = Guard(listener.getsockname()[1], secrets.token_urlsafe(24))
    # Some room above the limit, so that it is the studio that explains it.
    server = waitress.create_server(
        create_app(guard), sockets=[listener], threads=8, max_request_body_size=4 * MAX_REQUEST_BYTES
    )
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    print(f"The studio is at {guard.address}", flush=True)
    terminal.tell("Keep this window open while you use it. Ctrl-C closes the studio, and runs go on.")
    if not no_browser:
        Thread(target=webbrowser.open, args=[guard.address], daemon=True).start()
    server.run()
    for worker in multiprocessing.active_children():  # of a table whose bots are learning
        worker.terminate()
    exit_if_busy(0)
