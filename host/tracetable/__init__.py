"""TraceTable: the program that joins the engine to lights, terminals, pages and paper."""
