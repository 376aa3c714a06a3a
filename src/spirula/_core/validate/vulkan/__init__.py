"""The rules of Vulkan for what a shader shares with the pipeline and the application."""
