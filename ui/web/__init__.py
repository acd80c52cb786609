"""The web server around the pages: routes, cookies, links and guards."""
