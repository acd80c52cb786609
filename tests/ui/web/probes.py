"""A server's prelude that lets a test look inside it. Only the server imports this."""

import asyncio
import time

from nicegui import Client, app, ui

from ui.web import internals


def tasks(name):
    return [task for task in asyncio.all_tasks() if task.get_name().startswith(name)]


async def without_socket(page_id):
    """The server hears of a closed socket a moment after the test does."""
    page = Client.instances[page_id]
    gone = asyncio.Event()
    page.on_disconnect(lambda: gone.set())
    if page.has_socket_connection:
        await gone.wait()
    return page


@app.get("/probe/has_ever_connected/{page_id}")
async def has_ever_connected(page_id: str):
    return internals.has_ever_connected(await without_socket(page_id))


@app.get("/probe/drop/{page_id}")
async def drop(page_id: str):
    """Says how many countdowns the page had, and how many of them outlive it."""
    page = await without_socket(page_id)
    countdowns = [task for task in tasks("delete content") if task in page._delete_tasks.values()]
    internals.drop_page(page)
    await asyncio.gather(*tasks(f"outbox loop {page_id}"))
    return [len(countdowns), sum(not task.done() for task in countdowns)]


@app.get("/probe/html_kept/{page_id}")
async def html_kept(page_id: str):
    page = Client.instances[page_id]
    return len(page.head_html + page.body_html)


@ui.page("/slow_binding")
def slow_binding():
    ui.label().bind_text_from({"text": "Late"}, "text", lambda text: time.sleep(0.02) or text)


@ui.page("/ordinary")
def ordinary():
    """Stock widgets, with one binding that pushes and one that polls."""
    guest = {"seats": 0}
    name = ui.input("Name")
    ui.label().bind_text_from(name, "value", lambda text: f"Hello, {text}")
    ui.label().bind_text_from(guest, "seats", lambda seats: f"Seats: {seats}")

    async def book():
        guest["seats"] = await ui.run_javascript("1 + 1")
        ui.notify("Booked")

    ui.button("Book", on_click=book)
