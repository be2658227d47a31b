"""Runs a turtle program with no window, and reports what it drew.

The program gets Python's own turtle module, over a stand-in for tkinter whose canvas only keeps its
items. Nothing here is a defence: the program can reach all of it. homeroom confines the whole
process, and checks the report as it would any stranger's file.

It must run on Python 3.8 and later, with only the standard library.
"""
