from stand import Unavailable

raise Unavailable("It needs a licence.")
