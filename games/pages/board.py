board = resign = new_link = record = lambda request: None
