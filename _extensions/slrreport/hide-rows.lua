-- Runs before Quarto's own filters.

return dofile(quarto.utils.resolve_path("long-tables.lua")).start
