"""The formats of Moses: tokens, table rows, moses.ini."""
