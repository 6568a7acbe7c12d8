"""Codes: house rules, a position, a puzzle or a deal as letters and digits, to send in a link.

A code holds the same table of keys as a file. `envelope` adds the version, the length and the
checksum. `packing` turns a table into choices, and `arithmetic` turns choices into one number.
"""
