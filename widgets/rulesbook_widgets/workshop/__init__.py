"""Forms and record sheets, for designing ships and mustering forces."""
