"""The microphone, the speaker, audio files and voice activity."""
