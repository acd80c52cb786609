"""What the server costs, beside a bare NiceGUI page. See docs/contributors/performance.md."""
