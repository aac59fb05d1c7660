"""The page: one function of JSON in and JSON out, a server for it, and the files of `page/`."""
