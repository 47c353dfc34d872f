"""The preview's service knows no transport and no format. Its page is in the folder `page`."""
