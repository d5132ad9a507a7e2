"""The queue by which `turfwar admin` hands a request to the running server, and gets its answer."""

from turfwar_rules.storage.database import Database, column


class AdminRequests:
    def __init__(self, store: Database) -> None:
        self._store = store

    def post(self, request: bytes) -> int:
        with self._store.transaction(write=True) as db:
            number = db.execute("INSERT INTO admin_requests (request) VALUES (?)", (request,)).lastrowid
        assert number is not None
        return number

    def take(self) -> tuple[int, bytes] | None:
        """The oldest that nobody has taken. While there is none, this only reads."""
        waiting = "SELECT id, request FROM admin_requests WHERE NOT taken ORDER BY id LIMIT 1"
        if not self._store.rows(waiting):
            return None
        with self._store.transaction(write=True) as db:
            row: tuple[int, bytes] | None = db.execute(waiting).fetchone()
            if row:
                db.execute("UPDATE admin_requests SET taken = 1 WHERE id = ?", row[:1])
        return row

    def answer(self, number: int, answer: bytes) -> None:
        self._store.write("UPDATE admin_requests SET answer = ? WHERE id = ?", answer, number)

    def answer_to(self, number: int) -> bytes | None:
        with self._store.transaction() as db:
            return next(iter(column(db, "SELECT answer FROM admin_requests WHERE id = ?", number)), None)

    def withdraw(self, number: int) -> bool:
        """Whether it had been taken."""
        with self._store.transaction(write=True) as db:
            taken = column(db, "SELECT taken FROM admin_requests WHERE id = ?", number)
            db.execute("DELETE FROM admin_requests WHERE id = ?", (number,))
        return any(taken)
