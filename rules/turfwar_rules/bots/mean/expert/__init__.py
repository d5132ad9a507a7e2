"""`expert`: plays each choice on to the end of the next turn, many times over, and asks the judgement."""
