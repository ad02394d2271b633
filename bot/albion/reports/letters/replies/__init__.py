"""What a mail is answered with: the receipt, and the answers to OPTIONS and ODDS."""
