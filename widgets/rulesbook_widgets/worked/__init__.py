"""Worked examples with a kernel behind them."""
