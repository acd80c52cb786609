"""What the server costs, beside a bare NiceGUI page. docs/performance.md has the method."""
