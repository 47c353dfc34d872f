from threading import Event, Thread

from levelsmith.caching import cached_property


class Search:
    def __init__(self, work):
        self.work = work

    @cached_property
    def result(self):
        return self.work()


def test_a_value_is_worked_out_once_and_does_not_wait_for_that_of_another_object():
    started, finished = Event(), Event()
    slow, quick = Search(lambda: (started.set(), finished.wait(20))), Search(object)
    thread = Thread(target=lambda: slow.result)
    thread.start()
    started.wait()
    assert quick.result is quick.result
    finished.set()
    thread.join()
    assert slow.result == (None, True)


def test_an_override_that_asks_super_keeps_its_own_value():
    class Base:
        @cached_property
        def parts(self):
            return ["base"]

    class Derived(Base):
        @cached_property
        def parts(self):
            return ["own", *super().parts]

    derived = Derived()
    assert derived.parts == derived.parts == ["own", "base"]
