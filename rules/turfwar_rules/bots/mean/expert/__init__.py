"""`expert`: plays each choice on to the end of a turn, many times over, and asks the judgement."""
