"""The API inside a browser, under Pyodide. `clients/browser` has the JavaScript that starts it."""
