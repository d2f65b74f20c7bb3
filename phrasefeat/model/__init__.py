"""Jobs on a whole Moses model: its moses.ini and all that it names."""
