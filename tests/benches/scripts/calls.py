"""Prints how many calls of each kind Python makes in a second."""

import time

import golly as g

CALLS = 200_000
GLIDER = g.parse("bo$2bo$3o!")


def rate(name, call):
    g.new("")
    g.putcells(GLIDER)
    g.select([0, 0, 3, 3])
    began = time.perf_counter()
    for index in range(CALLS):
        call(index)
    # The answer comes only when every earlier call has been done.
    g.getpop()
    print(f"{name:10} {CALLS / (time.perf_counter() - began):>9,.0f} calls a second")


rate("setcell", lambda index: g.setcell(index % 1000, index // 1000, 1))
rate("putcells", lambda index: g.putcells(GLIDER, index % 1000, index // 1000))
rate("run(1)", lambda index: g.run(1))
rate("select", lambda index: g.select([index, 0, 5, 5]))
rate("new", lambda index: g.new(""))
rate("clear", lambda index: g.clear(1))
rate("setstep", lambda index: g.setstep(index % 3))
rate("setrule", lambda index: g.setrule("B3/S23"))
rate("getcell", lambda index: g.getcell(index % 1000, 0))
rate("getpop", lambda index: g.getpop())
rate("getcells", lambda index: g.getcells([0, 0, 3, 3]))
