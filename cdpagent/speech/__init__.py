"""Speech to text, text to speech, and the spoken forms of written things."""
