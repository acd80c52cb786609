"""The floor: one label and one button, on the leanest settings that NiceGUI offers."""

import sys
from itertools import count

from nicegui import app, ui


@ui.page("/")
def page():
    clicks = count(1)
    label = ui.label("0")
    ui.button("Click", on_click=lambda: label.set_text(str(next(clicks))))


@app.get("/healthz")
async def health():
    return "ok"


app.storage.max_tab_storage_age = 60
ui.run(
    host="127.0.0.1",
    port=int(sys.argv[sys.argv.index("--port") + 1]),
    reload=False,
    show=False,
    tailwind=False,
    reconnect_timeout=30,
    ws_per_message_deflate=False,
    ws_ping_interval=None,
)
